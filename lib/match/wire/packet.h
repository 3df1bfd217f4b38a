/* The bytes of a datagram; see docs/protocol.md. */
#ifndef TAS_MATCH_PACKET_H
#define TAS_MATCH_PACKET_H

#include "match/wire/channel.h"
#include "match/wire/input_runs.h"

enum {
    TAS_PROTOCOL = 2,
    TAS_CHECKSUM_SIZE = 4,
    TAS_SHORT_HASH_SIZE = 4,
    TAS_MOST_HASHES = 96,  /* in one datagram */
    TAS_MOST_CELLS = 192,  /* of one player, in one datagram */
    TAS_CELLS_HEADER = 8,  /* the most bytes before them */
    TAS_WHY_LIMIT = 400,   /* bytes */
    TAS_LONGEST_WAIT = 500 /* milliseconds */
};

typedef enum tas_packet_type {
    TAS_PACKET_HELLO = 1,
    TAS_PACKET_WELCOME,
    TAS_PACKET_CLOSE,
    TAS_PACKET_SYNC
} tas_packet_type;

typedef struct tas_hello {
    const char *game;
    uint32_t version;
    uint64_t state_schema;
    uint64_t input_schema;
    uint64_t origin;
    uint8_t player_count;
    uint8_t players;
} tas_hello;

typedef struct tas_close {
    tas_reason reason;
    const char *why;
} tas_close;

static inline bool tas_is_refusal(tas_reason reason) {
    return reason >= TAS_REASON_PROTOCOL;
}

typedef struct tas_welcome {
    uint64_t token;
    uint64_t match_id;
    uint32_t hash_interval;
    bool sends_state;   /* the guest is to wait for a state, and not play from frame 0 */
    tas_frame old_news; /* the events of the frames before this are not for the guest's game */
    /* If it has a reason, the guest is refused, and the link opens only to compare origins. */
    tas_close refusal;
} tas_welcome;

enum {
    TAS_SYNC_ECHOES = 1,  /* `echo` is set */
    TAS_SYNC_STARTED = 2, /* from the host */
    TAS_SYNC_READY = 4,   /* to it: the guest has caught up, and its players want their seats */
    TAS_SYNC_LEAVING = 8, /* to it */
    TAS_SYNC_DEAF = 16    /* the sender has not heard the receiver for a while */
};

/* Consecutive cells, or short hashes, as they lie in the datagram. */
typedef struct tas_series {
    tas_frame first;
    const uint8_t *bytes;
    size_t size; /* 0 if the datagram has none */
} tas_series;

/* What is the host's to say. Frames are TAS_NO_FRAME until it has. */
typedef struct tas_ruling {
    uint32_t wait; /* milliseconds until the guest is to take its first step */
    tas_frame enters_at;
    tas_frame end;
    uint32_t round; /* how many resyncs it has ordered; the next two are of the time since */
    tas_frame desync;
    tas_frame compared;
} tas_ruling;

/* A player, as the host sees it. */
typedef struct tas_seat {
    uint32_t tenure;   /* numbers the peer that has it; 0 if it is free */
    tas_reason reason; /* why the last one gave it up */
    uint32_t ping;
    uint32_t silence;
} tas_seat;

enum {
    TAS_HOST_TENURE = 1
};

typedef struct tas_sync {
    uint32_t sequence; /* from 1 */
    uint8_t flags;
    uint16_t stamp; /* the sender's clock */
    uint16_t echo;  /* the latest stamp that it got, plus the time since */
    tas_frame playhead;
    uint8_t lead;                          /* see pace.h */
    tas_frame acks[TAS_MATCH_MAX_PLAYERS]; /* it has each player's cells before these */

    tas_series cells[TAS_MATCH_MAX_PLAYERS];
    tas_series hashes;
    uint32_t hashes_round; /* how many resyncs their sender has been through */
    tas_fragment fragment;
    bool has_receipt;
    bool has_ruling;
    bool has_seats;
    tas_receipt receipt;
    tas_ruling ruling;
    tas_seat seats[TAS_MATCH_MAX_PLAYERS];
} tas_sync;

typedef struct tas_packet {
    uint8_t protocol;
    tas_packet_type type;
    uint64_t token;
    union {
        tas_hello hello; /* not read if the protocol is another */
        tas_welcome welcome;
        tas_close close;
        tas_sync sync;
    } as;
} tas_packet;

/* What both ends know beforehand. */
typedef struct tas_wire {
    uint64_t session;
    uint32_t player_count;
    size_t cell_size;
} tas_wire;

/* Checks all of a datagram, cells included. `out` points into it. */
tas_status tas_packet_read(const tas_wire *wire, const uint8_t *bytes, size_t size,
                           tas_packet *out);

/* Replaces what `out` holds with a packet that lacks its checksum. More cells may then be added. */
void tas_packet_write(const tas_wire *wire, const tas_packet *packet, tas_writer *out);
void tas_packet_add_cells(tas_writer *out, const tas_sync *sync, uint32_t player,
                          const tas_series *cells);
void tas_packet_seal(const tas_wire *wire, tas_writer *out);

#endif
