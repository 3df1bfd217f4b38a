#include "match/wire/packet.h"

#include "base/bits.h"
#include "base/error.h"
#include "base/layout.h"
#include "match/wire/message.h"

#include <xxhash.h>

/* A sync ends in tagged parts. A tag below these is a player, whose cells follow. */
enum {
    PART_HASHES = TAS_MATCH_MAX_PLAYERS,
    PART_RECEIPT,
    PART_FRAGMENT,
    PART_RULING,
    PART_SEATS
};

enum {
    MAGIC = 'T' | 'M' << 8
};

static uint32_t checksum(const tas_wire *wire, const uint8_t *bytes, size_t size) {
    return (uint32_t)XXH3_64bits_withSeed(bytes, size, wire->session);
}

static uint32_t read_any(tas_reader *in) {
    return tas_wire_number(in, 0, UINT32_MAX, "number");
}

/* A frame near another: the distance, with its sign in the lowest bit. */
static tas_frame read_near(tas_reader *in, tas_frame base) {
    uint32_t code = read_any(in);
    tas_frame frame = code & 1 ? base - (code >> 1) : base + (code >> 1);
    tas_wire_require(in, frame >= 0 && frame <= TAS_LAST_FRAME, "frame");
    return frame;
}

static void write_near(tas_writer *out, tas_frame frame, tas_frame base) {
    tas_write_varint(out, (uint64_t)(frame < base ? (base - frame) * 2 + 1 : (frame - base) * 2));
}

static void read_series(tas_reader *in, tas_frame base, tas_series *series) {
    series->first = read_near(in, base);
    series->size = tas_wire_number(in, 1, TAS_MATCH_MAX_DATAGRAM, "length");
    series->bytes = tas_read_bytes(in, series->size);
}

static void write_series(tas_writer *out, uint32_t tag, tas_frame base, const tas_series *series) {
    tas_write_u8(out, (uint8_t)tag);
    write_near(out, series->first, base);
    tas_write_varint(out, series->size);
    tas_write_bytes(out, series->bytes, series->size);
}

static bool cells_are_sound(const tas_wire *wire, const tas_series *series) {
    tas_run_reader cells;
    tas_runs_open(&cells, series->bytes, series->size, wire->cell_size);
    size_t count = 0;
    while (count <= TAS_MOST_CELLS && tas_runs_next(&cells)) {
        count++;
    }
    return count <= TAS_MOST_CELLS && cells.in.status == TAS_OK;
}

static void read_ruling(tas_reader *in, tas_ruling *ruling) {
    ruling->wait = tas_wire_number(in, 0, TAS_LONGEST_WAIT, "wait");
    ruling->enters_at = tas_wire_frame(in) - 1;
    ruling->end = tas_wire_frame(in) - 1;
    ruling->round = read_any(in);
    ruling->desync = tas_wire_frame(in) - 1;
    ruling->compared = tas_wire_frame(in) - 1;
}

static void write_ruling(tas_writer *out, const tas_ruling *ruling) {
    tas_write_u8(out, PART_RULING);
    tas_write_varint(out, ruling->wait);
    tas_write_varint(out, (uint64_t)(ruling->enters_at + 1));
    tas_write_varint(out, (uint64_t)(ruling->end + 1));
    tas_write_varint(out, ruling->round);
    tas_write_varint(out, (uint64_t)(ruling->desync + 1));
    tas_write_varint(out, (uint64_t)(ruling->compared + 1));
}

static void read_seats(tas_reader *in, tas_seat *seats, uint32_t count) {
    for (tas_seat *seat = seats; seat < seats + count; seat++) {
        seat->tenure = read_any(in);
        seat->reason = tas_read_u8(in);
        seat->ping = read_any(in);
        seat->silence = read_any(in);
    }
}

static void write_seats(tas_writer *out, const tas_seat *seats, uint32_t count) {
    tas_write_u8(out, PART_SEATS);
    for (const tas_seat *seat = seats; seat < seats + count; seat++) {
        tas_write_varint(out, seat->tenure);
        tas_write_u8(out, (uint8_t)seat->reason);
        tas_write_varint(out, seat->ping);
        tas_write_varint(out, seat->silence);
    }
}

static void read_part(const tas_wire *wire, tas_reader *in, uint8_t tag, tas_sync *sync) {
    if (tag < wire->player_count) {
        read_series(in, sync->playhead, &sync->cells[tag]);
        tas_wire_require(in, in->status == TAS_OK && cells_are_sound(wire, &sync->cells[tag]),
                         "input");
    } else if (tag == PART_HASHES) {
        read_series(in, sync->playhead, &sync->hashes);
        tas_wire_require(in, sync->hashes.size % TAS_SHORT_HASH_SIZE == 0, "hash");
        sync->hashes_round = read_any(in);
    } else if (tag == PART_RECEIPT) {
        sync->has_receipt = true;
        sync->receipt.whole = tas_wire_number(in, 0, INT32_MAX, "receipt");
        sync->receipt.later = tas_read_varint(in);
    } else if (tag == PART_FRAGMENT) {
        sync->fragment.index = tas_wire_number(in, 0, INT32_MAX, "fragment");
        sync->fragment.size = tas_wire_number(in, 0, TAS_FRAGMENT_SIZE, "fragment");
        sync->fragment.bytes = tas_read_bytes(in, sync->fragment.size);
    } else if (tag == PART_RULING) {
        sync->has_ruling = true;
        read_ruling(in, &sync->ruling);
    } else {
        tas_wire_require(in, tag == PART_SEATS, "part");
        sync->has_seats = true;
        read_seats(in, sync->seats, wire->player_count);
    }
}

static void read_sync(const tas_wire *wire, tas_reader *in, tas_sync *sync) {
    *sync = (tas_sync){.sequence = tas_wire_number(in, 1, UINT32_MAX, "sequence number")};
    sync->flags = tas_read_u8(in);
    sync->stamp = tas_read_u16(in);
    sync->echo = tas_read_u16(in);
    sync->playhead = tas_wire_frame(in);
    sync->lead = tas_read_u8(in);
    for (uint32_t player = 0; player < wire->player_count; player++) {
        sync->acks[player] = read_near(in, sync->playhead);
    }
    for (uint32_t seen = 0; in->status == TAS_OK && in->left > 0;) {
        uint8_t tag = tas_read_u8(in);
        uint32_t bit = 1U << (tag % 32);
        tas_wire_require(in, !(seen & bit), "second part of one kind");
        seen |= bit;
        read_part(wire, in, tag, sync);
    }
}

static void write_sync(const tas_wire *wire, const tas_sync *sync, tas_writer *out) {
    tas_write_varint(out, sync->sequence);
    tas_write_u8(out, sync->flags);
    tas_write_u16(out, sync->stamp);
    tas_write_u16(out, sync->echo);
    tas_write_varint(out, (uint64_t)sync->playhead);
    tas_write_u8(out, sync->lead);
    for (uint32_t player = 0; player < wire->player_count; player++) {
        write_near(out, sync->acks[player], sync->playhead);
    }
    if (sync->hashes.size > 0) {
        write_series(out, PART_HASHES, sync->playhead, &sync->hashes);
        tas_write_varint(out, sync->hashes_round);
    }
    if (sync->has_receipt) {
        tas_write_u8(out, PART_RECEIPT);
        tas_write_varint(out, sync->receipt.whole);
        tas_write_varint(out, sync->receipt.later);
    }
    if (sync->fragment.bytes) {
        tas_write_u8(out, PART_FRAGMENT);
        tas_write_varint(out, sync->fragment.index);
        tas_write_varint(out, sync->fragment.size);
        tas_write_bytes(out, sync->fragment.bytes, sync->fragment.size);
    }
    if (sync->has_ruling) {
        write_ruling(out, &sync->ruling);
    }
    if (sync->has_seats) {
        write_seats(out, sync->seats, wire->player_count);
    }
    for (uint32_t player = 0; player < wire->player_count; player++) {
        if (sync->cells[player].size > 0) {
            tas_packet_add_cells(out, sync, player, &sync->cells[player]);
        }
    }
}

static void read_hello(tas_reader *in, tas_hello *hello) {
    hello->game = tas_read_string(in, "the game", TAS_NAME_LIMIT);
    hello->version = tas_read_u32(in);
    hello->state_schema = tas_read_u64(in);
    hello->input_schema = tas_read_u64(in);
    hello->origin = tas_read_u64(in);
    hello->player_count = tas_read_u8(in);
    hello->players = tas_read_u8(in);
    tas_wire_require(in,
                     hello->player_count <= TAS_MATCH_MAX_PLAYERS &&
                         hello->players >> hello->player_count == 0,
                     "set of players");
}

static void write_hello(const tas_hello *hello, tas_writer *out) {
    tas_write_string(out, "the game", TAS_NAME_LIMIT, hello->game);
    tas_write_u32(out, hello->version);
    tas_write_u64(out, hello->state_schema);
    tas_write_u64(out, hello->input_schema);
    tas_write_u64(out, hello->origin);
    tas_write_u8(out, hello->player_count);
    tas_write_u8(out, hello->players);
}

static void read_welcome(tas_reader *in, tas_welcome *welcome) {
    welcome->token = tas_read_u64(in);
    welcome->match_id = tas_read_u64(in);
    welcome->hash_interval = tas_wire_number(in, 1, UINT32_MAX, "hash interval");
    welcome->sends_state = tas_wire_number(in, 0, 1, "flag") != 0;
    welcome->old_news = tas_wire_frame(in);
    welcome->refusal.reason = tas_read_u8(in);
    welcome->refusal.why = tas_read_string(in, "the reason", TAS_WHY_LIMIT);
}

static void write_welcome(const tas_welcome *welcome, tas_writer *out) {
    tas_write_u64(out, welcome->token);
    tas_write_u64(out, welcome->match_id);
    tas_write_varint(out, welcome->hash_interval);
    tas_write_varint(out, welcome->sends_state);
    tas_write_varint(out, (uint64_t)welcome->old_news);
    tas_write_u8(out, (uint8_t)welcome->refusal.reason);
    tas_write_string(out, "the reason", TAS_WHY_LIMIT, welcome->refusal.why);
}

/* The refusal of a protocol has no code, and so is the same in every protocol. */
static void read_close(tas_reader *in, tas_close *close) {
    bool refused = tas_wire_number(in, 0, 1, "flag") != 0;
    close->why = tas_read_string(in, "the reason", TAS_WHY_LIMIT);
    close->reason = in->left > 0 ? tas_read_u8(in) : TAS_REASON_PROTOCOL;
    tas_wire_require(
        in, close->reason != TAS_REASON_NONE && tas_is_refusal(close->reason) == refused, "reason");
}

static void write_close(const tas_close *close, tas_writer *out) {
    tas_write_varint(out, tas_is_refusal(close->reason));
    tas_write_string(out, "the reason", TAS_WHY_LIMIT, close->why);
    if (close->reason != TAS_REASON_PROTOCOL) {
        tas_write_u8(out, (uint8_t)close->reason);
    }
}

static void read_body(const tas_wire *wire, tas_reader *in, uint8_t type, tas_packet *out) {
    if (type == TAS_PACKET_CLOSE) {
        read_close(in, &out->as.close);
    } else if (out->protocol != TAS_PROTOCOL) {
        tas_wire_require(in, type == TAS_PACKET_HELLO, "protocol");
        (void)tas_read_bytes(in, in->left);
    } else if (type == TAS_PACKET_HELLO) {
        read_hello(in, &out->as.hello);
    } else if (type == TAS_PACKET_WELCOME) {
        read_welcome(in, &out->as.welcome);
    } else {
        tas_wire_require(in, type == TAS_PACKET_SYNC, "type");
        read_sync(wire, in, &out->as.sync);
    }
}

tas_status tas_packet_read(const tas_wire *wire, const uint8_t *bytes, size_t size,
                           tas_packet *out) {
    if (size < TAS_CHECKSUM_SIZE || size > TAS_MATCH_MAX_DATAGRAM) {
        return TAS_ERROR(TAS_ERROR_CORRUPT, "a datagram has %zu bytes", size);
    }
    size -= TAS_CHECKSUM_SIZE;
    tas_reader in = tas_reader_open(bytes, size);
    tas_wire_require(
        &in, tas_load_little(bytes + size, TAS_CHECKSUM_SIZE) == checksum(wire, bytes, size),
        "checksum");
    tas_wire_require(&in, tas_read_u16(&in) == MAGIC, "start");
    out->protocol = tas_read_u8(&in);
    uint8_t type = tas_read_u8(&in);
    out->token = tas_read_u64(&in);
    read_body(wire, &in, type, out);
    TAS_TRY(tas_reader_finish(&in));
    out->type = (tas_packet_type)type;
    return TAS_OK;
}

void tas_packet_write(const tas_wire *wire, const tas_packet *packet, tas_writer *out) {
    out->buffer.size = 0;
    tas_write_u32(out, MAGIC | (uint32_t)packet->protocol << 16 | (uint32_t)packet->type << 24);
    tas_write_u64(out, packet->token);
    switch (packet->type) {
    case TAS_PACKET_HELLO:
        write_hello(&packet->as.hello, out);
        break;
    case TAS_PACKET_WELCOME:
        write_welcome(&packet->as.welcome, out);
        break;
    case TAS_PACKET_CLOSE:
        write_close(&packet->as.close, out);
        break;
    case TAS_PACKET_SYNC:
        write_sync(wire, &packet->as.sync, out);
        break;
    }
}

void tas_packet_add_cells(tas_writer *out, const tas_sync *sync, uint32_t player,
                          const tas_series *cells) {
    write_series(out, player, sync->playhead, cells);
}

void tas_packet_seal(const tas_wire *wire, tas_writer *out) {
    tas_write_u32(out, checksum(wire, out->buffer.bytes, out->buffer.size));
}
