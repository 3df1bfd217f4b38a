/* The match's insides. A guest is any peer but the host. */
#ifndef TAS_MATCH_INTERNAL_H
#define TAS_MATCH_INTERNAL_H

#include "base/error.h"
#include "match/link.h"
#include "match/rollback.h"
#include "state/attach.h"

#include <inttypes.h>

struct tas_match {
    tas_match_desc desc; /* with the defaults filled in, and without the table and its names */
    tas_memory memory;
    tas_memory foreign; /* meters what is unpacked from peers' messages */
    tas_wire wire;
    tas_inputs inputs;
    tas_rollback rollback;
    tas_link *links[TAS_MATCH_MAX_LINKS];
    uint32_t link_count; /* later ones are null */
    uint64_t connections;
    tas_writer datagram;
    bool busy; /* one of the game's callbacks may be on the stack */

    bool has_clock;
    int64_t epoch; /* the first time passed in */
    int64_t now;   /* since then */

    bool started;
    bool seated;       /* the local players' cells are this peer's to give */
    tas_frame offered; /* the latest playhead at which they gave one */
    uint32_t patience; /* ticks for which a lowered delay waits for inputs that repeat */
    float lead;        /* in frames, smoothed */

    tas_frame end;    /* TAS_NEVER until it is settled */
    int64_t ended_at; /* when a guest confirmed it, or TAS_NEVER */
    int64_t left_at;  /* when it began to say that it is leaving, or TAS_NEVER */
    bool over;
    tas_status outcome;
    char why[TAS_MESSAGE_SIZE];

    bool has_desync;
    bool must_report;
    tas_desync desync;

    uint64_t stalls;
    uint64_t dropped;
};

/* Of a guest. */
static inline tas_link *tas_host_link(const tas_match *match) {
    return match->links[match->desc.host_link];
}

static inline bool tas_link_is_live(const tas_link *link) {
    return link && link->stage != TAS_LINK_CLOSED;
}

static inline float tas_ping_in_frames(const tas_match *match, const tas_link *link) {
    return link->ping * (float)match->desc.frame_rate / 1000;
}

/* match.c */

tas_status tas_match_check_idle(const tas_match *match, const char *function);
void tas_match_set_clock(tas_match *match, int64_t now);
/* Makes the link if need be, and starts a connection on it. */
tas_status tas_match_open_link(tas_match *match, uint32_t number, tas_link **out);
/* There are new cells to pass on. */
void tas_match_announce(tas_match *match);
/* Keeps the present message and `outcome` for when the match is over, unless it has one. */
void tas_match_set_outcome(tas_match *match, tas_status outcome);

/* handshake.c. The takers tell whether the packet was of use. */

tas_hello tas_handshake_hello(const tas_match *match);
uint64_t tas_handshake_token(tas_match *match, uint64_t seed);
tas_status tas_handshake_take_hello(tas_match *match, uint32_t number, const tas_packet *packet,
                                    bool *taken);
bool tas_handshake_take_answer(tas_match *match, tas_link *link, const tas_packet *packet);
/* Closes the link with the present message. */
void tas_handshake_refuse(tas_match *match, tas_link *link);

/* seats.c: who gives which player's cells. */

/* The players of this peer and of live links; with `entered`, only those who have a first frame. */
uint32_t tas_seats_taken(const tas_match *match, bool entered);
/* On the host: chooses the first frame of the link's players. */
void tas_seats_enter(tas_match *match, tas_link *link);
/* Starts when all have come, seats this peer when its time comes, and fills in for the absent. */
void tas_seats_update(tas_match *match);
/* Gives the local players' cells for this tick. */
void tas_seats_offer(tas_match *match, const void *input);
/* The first frame for which the host may lack a cell that this peer has. */
tas_frame tas_seats_agreed(const tas_match *match);

/* transfer.c: large messages. */

/* Posts the message and releases the writer, or refuses one that is over the limit. */
tas_status tas_transfer_post(tas_match *match, tas_link *link, tas_topic topic,
                             tas_writer *message);
tas_status tas_transfer_add_snapshot(tas_writer *message, const tas_snapshot *snapshot);
/* These unpack a peer's bytes within the limit. TAS_ERROR_MEMORY is worth another try. */
tas_status tas_transfer_open_snapshot(tas_match *match, const uint8_t *bytes, size_t size,
                                      tas_snapshot **out);
tas_status tas_transfer_open_movie(tas_match *match, const uint8_t *bytes, size_t size,
                                   tas_movie **out);

/* join.c and desync.c: each does what is due on a link, and may disturb the live state. */

tas_status tas_join_update(tas_match *match, tas_link *link);
tas_status tas_desync_update(tas_match *match, tas_link *link);
/* On the host. */
void tas_desync_compare(tas_match *match, tas_link *link, const tas_series *hashes);
/* Fails with TAS_ERROR_DESYNC, once, after a report has been made. */
tas_status tas_desync_report(tas_match *match);

#endif
