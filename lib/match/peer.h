/* What the host and a guest both are: a game that runs on inputs, with links and a clock. */
#ifndef TAS_MATCH_PEER_H
#define TAS_MATCH_PEER_H

#include "base/bits.h"
#include "base/error.h"
#include "match/link.h"
#include "match/local_players.h"
#include "match/report.h"
#include "match/rollback.h"
#include "match/roster.h"
#include "match/transfer/parcel.h"

typedef struct tas_peer {
    tas_match_desc desc; /* with the defaults filled in, and without the table and its names */
    tas_memory memory;
    tas_wire wire;
    tas_inputs inputs;
    tas_rollback rollback;
    tas_local_players local;
    tas_roster roster;
    tas_allowance allowance;
    tas_reports reports;
    tas_link *links[TAS_MATCH_MAX_LINKS]; /* the role owns them */
    uint32_t link_count;                  /* later ones are null */
    tas_writer datagram;
    bool busy; /* one of the game's callbacks may be on the stack */

    bool has_clock;
    int64_t epoch; /* the first time passed in */
    int64_t now;   /* since then */
    uint64_t tokens_made;

    int64_t starts_at; /* when it takes its first step; TAS_NEVER until the match has started */
    float lead;        /* in frames, smoothed */

    tas_frame end;    /* TAS_NEVER until it is settled */
    int64_t ended_at; /* when it confirmed that, or TAS_NEVER */
    bool over;
    tas_status outcome;
    tas_reason reason;
    char why[TAS_MESSAGE_SIZE];

    uint64_t stalls;
    uint64_t dropped;
} tas_peer;

/* The state is attached already, and the peer zeroed but for its memory. It must not move. Release
 * it even if this fails. */
tas_status tas_peer_init(tas_peer *peer, const tas_match_desc *desc);
void tas_peer_release(tas_peer *peer);

static inline bool tas_peer_has_started(const tas_peer *peer) {
    return peer->starts_at != TAS_NEVER;
}

static inline bool tas_peer_is_ending(const tas_peer *peer) {
    return peer->end != TAS_NEVER;
}

static inline float tas_ping_in_frames(const tas_peer *peer, const tas_link *link) {
    return link->ping * (float)peer->desc.frame_rate / 1000;
}

void tas_peer_set_clock(tas_peer *peer, int64_t now);

/* A number that no earlier connection is likely to have had. It is never 0. */
uint64_t tas_peer_token(tas_peer *peer, uint64_t seed);

/* Starts a connection on a link, which must last as long as the peer. */
void tas_peer_connect(tas_peer *peer, tas_link *link, uint32_t number);

/* Closes the link if one of its ends has heard nothing for too long. */
void tas_peer_time_out(tas_peer *peer, tas_link *link, const char *other_end);

/* There are new cells to pass on. */
void tas_peer_announce(tas_peer *peer);

/* Keeps these and the present message for when the match is over, unless it has an outcome. */
void tas_peer_set_outcome(tas_peer *peer, tas_status outcome, tas_reason reason);

#endif
