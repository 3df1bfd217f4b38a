/* One end of the line between the host and another peer. */
#ifndef TAS_MATCH_LINK_H
#define TAS_MATCH_LINK_H

#include "match/packet.h"

enum {
    TAS_SEQUENCES = 128 /* how many datagrams may overtake one that is still taken */
};

typedef enum tas_link_stage {
    TAS_LINK_GREETING, /* a hello has gone or come, but the answer has not been acted on */
    TAS_LINK_OPEN,
    TAS_LINK_CLOSED
} tas_link_stage;

/* The datagrams that go out together, once a tick. */
typedef struct tas_burst {
    unsigned count; /* so far; 0 between bursts */
    tas_frame next[TAS_MATCH_MAX_PLAYERS];
    size_t spent[TAS_MATCH_MAX_PLAYERS]; /* bytes */
} tas_burst;

typedef struct tas_link {
    uint32_t number;
    tas_link_stage stage;
    uint64_t nonce;     /* the joining peer's: it marks hellos, welcomes and closes */
    uint64_t old_nonce; /* that of the connection before, whose hellos may still be about */
    uint64_t token;     /* the host's: it marks syncs */
    bool refused;
    char why[TAS_REASON_LIMIT + 1];

    uint32_t players;    /* the joining peer's */
    tas_frame enters_at; /* their first frame, or TAS_NO_FRAME */
    bool needs_snapshot;

    int64_t heard_at;
    int64_t sent_at;
    bool has_news; /* send without waiting */
    uint32_t sequence;
    uint32_t newest; /* of the other end's sequence numbers */
    uint32_t seen[TAS_SEQUENCES];
    uint16_t stamp; /* the newest datagram's, and when it came */
    int64_t stamped_at;
    bool has_ping;
    float ping;
    tas_frame playhead; /* the other end's */

    tas_frame acked[TAS_MATCH_MAX_PLAYERS]; /* the other end has each player's cells before these */
    tas_frame compared;                     /* the host has compared the hashes up to this */
    tas_burst burst;
    tas_outbox outbox;
    tas_inbox inbox;

    tas_frame desync;
    bool desync_answered; /* this end's state has been posted */
    bool desync_concluded;
    tas_snapshot *evidence; /* that state, until the report is made */
} tas_link;

/* Starts a connection, on a link that is zeroed or has been used. */
void tas_link_reset(tas_link *link, tas_memory *memory, uint32_t number, int64_t now);
void tas_link_release(tas_link *link, tas_memory *memory);

/* Closes it for a reason, which may be a peer's text. What has wholly come stays in the inbox. */
void tas_link_close(tas_link *link, tas_memory *memory, const char *why);

/* Takes note of a sync's number and times. False if it is a repeat, or too old to tell. */
bool tas_link_hear(tas_link *link, const tas_sync *sync, int64_t now);

/* Fills in the number and times of a sync that is about to go. */
void tas_link_stamp(tas_link *link, tas_sync *sync, int64_t now);

#endif
