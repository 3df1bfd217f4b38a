/* One end of the line between two peers: whether it is open, and how well it carries. */
#ifndef TAS_MATCH_LINK_H
#define TAS_MATCH_LINK_H

#include "match/pace.h"
#include "match/wire/packet.h"

enum {
    TAS_SEQUENCES = 128, /* how many datagrams may overtake one that is still taken */
    TAS_QUIET_AFTER =
        1000, /* milliseconds of silence, after which a link gets little but a pulse */
    TAS_PULSE_INTERVAL = 100
};

typedef enum tas_link_stage {
    TAS_LINK_GREETING, /* the ends have yet to agree on a token */
    TAS_LINK_OPEN,
    TAS_LINK_CLOSED
} tas_link_stage;

/* The datagrams that go out together, once a tick. */
typedef struct tas_burst {
    bool has_more;
    tas_frame next[TAS_MATCH_MAX_PLAYERS];
    size_t spent[TAS_MATCH_MAX_PLAYERS]; /* bytes */
} tas_burst;

/* Counts bytes by the second. */
typedef struct tas_meter {
    int64_t second;
    size_t bytes;
    size_t bytes_before; /* in the second before */
} tas_meter;

typedef struct tas_link {
    uint32_t number;
    tas_link_stage stage;
    uint64_t nonce; /* the guest's: it marks hellos, welcomes and closes */
    uint64_t token; /* the host's: it marks syncs */
    /* Set once it is closed, or refused and only open until the guest has found out more. */
    tas_reason reason;
    char why[TAS_WHY_LIMIT + 1];
    uint32_t players; /* the guest's; on a direct link, the other guest's */

    int64_t heard_at;
    int64_t deaf_since; /* when the other end began to say that it hears nothing, or INT64_MAX */
    int64_t sent_at;
    bool has_news;    /* send without waiting */
    bool sends_twice; /* the next burst */
    uint32_t sequence;
    uint32_t newest; /* of the other end's sequence numbers */
    uint32_t seen[TAS_SEQUENCES];
    uint16_t stamp; /* the newest datagram's, and when it came */
    int64_t stamped_at;
    bool has_ping;
    float ping;
    tas_frame playhead; /* the other end's */
    tas_leads leads;
    tas_meter sent;
    tas_meter received;

    tas_frame acked[TAS_MATCH_MAX_PLAYERS]; /* the other end has each player's cells before these */
    tas_burst burst;
    tas_outbox outbox;
    tas_inbox inbox;
    int64_t receipts_until;

    tas_frame compared; /* the host has compared the guest's hashes up to this */
    tas_frame desync;
} tas_link;

static inline bool tas_link_is_live(const tas_link *link) {
    return link->reason == TAS_REASON_NONE;
}

static inline bool tas_link_is_quiet(const tas_link *link, int64_t now) {
    return now - link->heard_at > TAS_QUIET_AFTER;
}

/* Starts a connection, on a link that is zeroed or has been used. */
void tas_link_reset(tas_link *link, tas_memory *memory, uint32_t number, int64_t now);
void tas_link_release(tas_link *link, tas_memory *memory);

/* Gives the reason that it is going to be closed for. `why` may be a peer's text. */
void tas_link_condemn(tas_link *link, tas_reason reason, const char *why);

/* A link that is condemned keeps its reason. Messages that have come stay in the inbox. */
void tas_link_close(tas_link *link, tas_memory *memory, tas_reason reason, const char *why);

/* For how long one end or the other has heard nothing. */
uint32_t tas_link_silence(const tas_link *link, int64_t now);

/* Takes note of a sync's number and times. False if it is a repeat, or too old to tell. */
bool tas_link_hear(tas_link *link, const tas_sync *sync, int64_t now);

/* Fills in the number and times of a sync that is about to go. */
void tas_link_stamp(tas_link *link, tas_sync *sync, int64_t now);

void tas_meter_add(tas_meter *meter, int64_t now, size_t bytes);

void tas_link_describe(const tas_link *link, int64_t now, tas_link_info *out);

#endif
