#include "match/packet.h"

#include "base/bits.h"
#include "base/error.h"
#include "base/layout.h"

#include <xxhash.h>

/* A sync ends in tagged parts. A tag below these is a player, whose cells follow. */
enum {
    PART_HASHES = TAS_MATCH_MAX_PLAYERS,
    PART_RECEIPT,
    PART_FRAGMENT
};

enum {
    MAGIC = 'T' | 'M' << 8,
    LAST_FRAME = 1 << 30
};

static uint32_t checksum(const tas_wire *wire, const uint8_t *bytes, size_t size) {
    return (uint32_t)XXH3_64bits_withSeed(bytes, size, wire->session);
}

static void require(tas_reader *in, bool condition, const char *what) {
    if (!condition && in->status == TAS_OK) {
        in->status = TAS_ERROR(TAS_ERROR_CORRUPT, "a datagram has a bad %s", what);
    }
}

static uint32_t read_number(tas_reader *in, uint32_t least, uint32_t most, const char *what) {
    uint64_t value = tas_read_varint(in);
    require(in, value >= least && value <= most, what);
    return in->status == TAS_OK ? (uint32_t)value : least;
}

static tas_frame read_frame(tas_reader *in) {
    return read_number(in, 0, LAST_FRAME, "frame");
}

/* A frame near another: the distance, with its sign in the lowest bit. */
static tas_frame read_near(tas_reader *in, tas_frame base) {
    uint32_t code = read_number(in, 0, UINT32_MAX, "frame");
    tas_frame frame = code & 1 ? base - (code >> 1) : base + (code >> 1);
    require(in, frame >= 0 && frame <= LAST_FRAME, "frame");
    return frame;
}

static void write_near(tas_writer *out, tas_frame frame, tas_frame base) {
    tas_write_varint(out, (uint64_t)(frame < base ? (base - frame) * 2 + 1 : (frame - base) * 2));
}

static void read_series(tas_reader *in, tas_series *series) {
    require(in, series->size == 0, "second part of one kind");
    series->first = read_frame(in);
    series->size = read_number(in, 1, TAS_MATCH_MAX_DATAGRAM, "length");
    series->bytes = tas_read_bytes(in, series->size);
}

static void write_series(tas_writer *out, uint32_t tag, const tas_series *series) {
    tas_write_u8(out, (uint8_t)tag);
    tas_write_varint(out, (uint64_t)series->first);
    tas_write_varint(out, series->size);
    tas_write_bytes(out, series->bytes, series->size);
}

static bool cells_are_sound(const tas_wire *wire, const tas_series *series) {
    tas_cell_reader cells;
    tas_cells_open(&cells, series->bytes, series->size, wire->cell_size);
    size_t count = 0;
    while (count <= TAS_MOST_CELLS && tas_cells_next(&cells)) {
        count++;
    }
    return count <= TAS_MOST_CELLS && cells.in.status == TAS_OK;
}

static tas_topic read_topic(tas_reader *in) {
    return (tas_topic)read_number(in, TAS_TOPIC_JOIN, TAS_TOPIC_DESYNC, "topic");
}

static void read_fragment(tas_reader *in, tas_fragment *fragment) {
    fragment->topic = read_topic(in);
    fragment->total = read_number(in, 1, INT32_MAX, "message size");
    fragment->index = read_number(in, 0, tas_fragment_count(fragment->total) - 1, "fragment");
    fragment->bytes = tas_read_bytes(in, tas_fragment_size(fragment));
}

static void read_part(const tas_wire *wire, tas_reader *in, tas_sync *sync) {
    uint8_t tag = tas_read_u8(in);
    if (tag < wire->player_count) {
        read_series(in, &sync->cells[tag]);
        require(in, in->status == TAS_OK && cells_are_sound(wire, &sync->cells[tag]), "input");
    } else if (tag == PART_HASHES) {
        read_series(in, &sync->hashes);
        require(in, sync->hashes.size % TAS_SHORT_HASH_SIZE == 0, "hash");
    } else if (tag == PART_RECEIPT) {
        sync->receipt.topic = read_topic(in);
        sync->receipt.whole = read_number(in, 0, INT32_MAX, "receipt");
        sync->receipt.later = tas_read_varint(in);
    } else {
        require(in, tag == PART_FRAGMENT, "part");
        read_fragment(in, &sync->fragment);
    }
}

static void read_sync(const tas_wire *wire, tas_reader *in, tas_sync *sync) {
    *sync = (tas_sync){.sequence = read_number(in, 1, UINT32_MAX, "sequence number")};
    sync->flags = tas_read_u8(in);
    sync->stamp = tas_read_u16(in);
    sync->echo = tas_read_u16(in);
    sync->playhead = read_frame(in);
    sync->enters_at = read_frame(in) - 1;
    sync->end = read_frame(in) - 1;
    sync->desync = read_frame(in) - 1;
    sync->compared = read_frame(in) - 1;
    for (uint32_t player = 0; player < wire->player_count; player++) {
        sync->acks[player] = read_near(in, sync->playhead);
    }
    while (in->status == TAS_OK && in->left > 0) {
        read_part(wire, in, sync);
    }
}

static void write_sync(const tas_wire *wire, const tas_sync *sync, tas_writer *out) {
    tas_write_varint(out, sync->sequence);
    tas_write_u8(out, sync->flags);
    tas_write_u16(out, sync->stamp);
    tas_write_u16(out, sync->echo);
    tas_write_varint(out, (uint64_t)sync->playhead);
    tas_write_varint(out, (uint64_t)(sync->enters_at + 1));
    tas_write_varint(out, (uint64_t)(sync->end + 1));
    tas_write_varint(out, (uint64_t)(sync->desync + 1));
    tas_write_varint(out, (uint64_t)(sync->compared + 1));
    for (uint32_t player = 0; player < wire->player_count; player++) {
        write_near(out, sync->acks[player], sync->playhead);
    }
    if (sync->hashes.size > 0) {
        write_series(out, PART_HASHES, &sync->hashes);
    }
    if (sync->receipt.topic != TAS_TOPIC_NONE) {
        tas_write_u8(out, PART_RECEIPT);
        tas_write_varint(out, sync->receipt.topic);
        tas_write_varint(out, sync->receipt.whole);
        tas_write_varint(out, sync->receipt.later);
    }
    if (sync->fragment.topic != TAS_TOPIC_NONE) {
        tas_write_u8(out, PART_FRAGMENT);
        tas_write_varint(out, sync->fragment.topic);
        tas_write_varint(out, sync->fragment.total);
        tas_write_varint(out, sync->fragment.index);
        tas_write_bytes(out, sync->fragment.bytes, tas_fragment_size(&sync->fragment));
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
    require(in,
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

static void read_body(const tas_wire *wire, tas_reader *in, uint8_t type, tas_packet *out) {
    if (type == TAS_PACKET_CLOSE) { /* the same in every protocol, so that a refusal is heard */
        out->as.close.refused = read_number(in, 0, 1, "flag") != 0;
        out->as.close.why = tas_read_string(in, "the reason", TAS_REASON_LIMIT);
    } else if (out->protocol != TAS_PROTOCOL) {
        require(in, type == TAS_PACKET_HELLO, "protocol");
        (void)tas_read_bytes(in, in->left);
    } else if (type == TAS_PACKET_HELLO) {
        read_hello(in, &out->as.hello);
    } else if (type == TAS_PACKET_WELCOME) {
        out->as.welcome.token = tas_read_u64(in);
        out->as.welcome.hash_interval = read_number(in, 1, UINT32_MAX, "hash interval");
        out->as.welcome.late = read_number(in, 0, 1, "flag") != 0;
    } else {
        require(in, type == TAS_PACKET_SYNC, "type");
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
    require(&in, tas_load_little(bytes + size, TAS_CHECKSUM_SIZE) == checksum(wire, bytes, size),
            "checksum");
    require(&in, tas_read_u16(&in) == MAGIC, "start");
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
        tas_write_u64(out, packet->as.welcome.token);
        tas_write_varint(out, packet->as.welcome.hash_interval);
        tas_write_varint(out, packet->as.welcome.late);
        break;
    case TAS_PACKET_CLOSE:
        tas_write_varint(out, packet->as.close.refused);
        tas_write_string(out, "the reason", TAS_REASON_LIMIT, packet->as.close.why);
        break;
    case TAS_PACKET_SYNC:
        write_sync(wire, &packet->as.sync, out);
        break;
    }
}

void tas_packet_add_cells(tas_writer *out, uint32_t player, const tas_series *cells) {
    write_series(out, player, cells);
}

void tas_packet_seal(const tas_wire *wire, tas_writer *out) {
    tas_write_u32(out, checksum(wire, out->buffer.bytes, out->buffer.size));
}
