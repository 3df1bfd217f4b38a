/* The bytes of a datagram; see docs/netplay.md. */
#ifndef TAS_MATCH_PACKET_H
#define TAS_MATCH_PACKET_H

#include "base/writer.h"
#include "match/cells.h"
#include "match/channel.h"

enum {
    TAS_PROTOCOL = 1,
    TAS_CHECKSUM_SIZE = 4,
    TAS_SHORT_HASH_SIZE = 4,
    TAS_MOST_HASHES = 96,  /* in one datagram */
    TAS_MOST_CELLS = 192,  /* of one player, in one datagram */
    TAS_CELLS_HEADER = 8,  /* the most bytes before them */
    TAS_REASON_LIMIT = 400 /* bytes */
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

typedef struct tas_welcome {
    uint64_t token;
    uint32_t hash_interval;
    bool late; /* a snapshot will follow */
} tas_welcome;

typedef struct tas_close {
    bool refused;
    const char *why;
} tas_close;

enum {
    TAS_SYNC_ECHOES = 1,  /* `echo` is set */
    TAS_SYNC_STARTED = 2, /* from the host */
    TAS_SYNC_READY = 4,   /* to it: the peer has caught up, and its players want their seats */
    TAS_SYNC_LEAVING = 8  /* to it */
};

/* Consecutive cells, or short hashes, as they lie in the datagram. */
typedef struct tas_series {
    tas_frame first;
    const uint8_t *bytes;
    size_t size; /* 0 if the datagram has none */
} tas_series;

typedef struct tas_sync {
    uint32_t sequence; /* from 1 */
    uint8_t flags;
    uint16_t stamp; /* the sender's clock */
    uint16_t echo;  /* the latest stamp that it got, plus the time since */
    tas_frame playhead;
    /* These four are the host's to say, and TAS_NO_FRAME until it has. */
    tas_frame enters_at;
    tas_frame end;
    tas_frame desync;
    tas_frame compared;
    tas_frame acks[TAS_MATCH_MAX_PLAYERS]; /* it has each player's cells before these */

    tas_receipt receipt;
    tas_fragment fragment;
    tas_series hashes;
    tas_series cells[TAS_MATCH_MAX_PLAYERS];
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

/* Replaces what `out` holds with a packet that lacks its checksum. A sync's cells are left out. */
void tas_packet_write(const tas_wire *wire, const tas_packet *packet, tas_writer *out);
void tas_packet_add_cells(tas_writer *out, uint32_t player, const tas_series *cells);
void tas_packet_seal(const tas_wire *wire, tas_writer *out);

#endif
