#include "forge.h"

#include "base/bits.h"
#include "movie/file/format.h"
#include "movie/log.h"

#include <stdio.h>
#include <tasline/math.h>

enum {
    CHUNK_FLAGS = TAS_CHUNK_REQUIRED | TAS_CHUNK_COMPRESSED,
    MOST_INPUT = 65536,
    MOST_DATA = 1 << 20,
    MOST_BRANCHES = 100
};

typedef struct forge {
    tas_random random;
    tas_container_writer *file;
    tas_writer out;
    size_t input_size;
    size_t lengths[MOST_BRANCHES];
} forge;

static size_t below(forge *self, size_t bound) {
    return tas_random_bits(&self->random) % bound;
}

/* From 1 to `most`: as often the one or the other as in between, and there of any magnitude. */
static size_t extreme(forge *self, size_t most) {
    size_t choice = below(self, 3);
    return choice == 0 ? 1 : choice == 1 ? most : tas_max(below(self, most) >> below(self, 16), 1);
}

static void add_chunk(forge *self, const char *tag) {
    tas_container_add_written(self->file, tag, CHUNK_FLAGS, &self->out);
}

static void write_numbered(forge *self, size_t number) {
    char name[24];
    (void)snprintf(name, sizeof name, "%zu", number);
    tas_write_string(&self->out, "", sizeof name, name);
}

static void write_empty_struct(forge *self, size_t field_count, size_t depth);

static void write_empty_fields(forge *self, size_t count, size_t depth) {
    for (size_t i = 0; i < count; i++) {
        write_numbered(self, i);
        tas_write_u8(&self->out, 0);
        tas_write_varint(&self->out, extreme(self, INT32_MAX));
        write_empty_struct(self, depth > 0 && count < 4 ? below(self, 3) : 0, depth - 1);
    }
}

static void write_empty_struct(forge *self, size_t field_count, size_t depth) {
    tas_write_u8(&self->out, TAS_STRUCT);
    tas_write_varint(&self->out, field_count);
    write_empty_fields(self, field_count, depth);
}

/* Gives its packed size, from 1 to `most`. The name is one that the tests' games have. */
static size_t write_struct(forge *self, size_t most, size_t depth) {
    size_t empty_count = below(self, 2) ? extreme(self, 1000) : 0;
    size_t count = extreme(self, most);
    tas_write_u8(&self->out, TAS_STRUCT);
    tas_write_varint(&self->out, 1 + empty_count);
    write_empty_fields(self, empty_count, 4);
    tas_write_string(&self->out, "", 4, "jump");
    tas_write_u8(&self->out, 0);
    tas_write_varint(&self->out, count);
    if (depth > 0 && below(self, 2)) {
        return count * write_struct(self, most / count, depth - 1);
    }
    tas_write_u8(&self->out, below(self, 2) ? TAS_BOOL : TAS_U8);
    return count;
}

static void forge_savestate(forge *self) {
    tas_write_varint(&self->out, 1);
    size_t size = write_struct(self, extreme(self, MOST_DATA), 3);
    add_chunk(self, "SCHM");

    size_t entries = extreme(self, tas_min(MOST_DATA / size, 1000));
    size_t count = extreme(self, MOST_DATA / size / entries);
    tas_write_string(&self->out, "", 0, ""); /* the game */
    tas_write_u32(&self->out, 0);
    tas_write_varint(&self->out, 1);
    write_numbered(self, 0);
    tas_write_u8(&self->out, 1); /* a callback block */
    tas_write_varint(&self->out, entries);
    for (size_t i = 0; i < entries; i++) {
        write_numbered(self, below(self, entries));
        tas_write_varint(&self->out, 0);
        tas_write_varint(&self->out, count);
    }
    add_chunk(self, "BLKS");

    for (size_t left = entries * tas_round_up(count * size, 16); left > 0;
         left -= sizeof(uint64_t)) {
        tas_write_u64(&self->out, 1);
    }
    add_chunk(self, "DATA");
}

static void begin_stretch(forge *self, tas_stretch_kind kind, size_t count) {
    tas_write_varint(&self->out, (uint64_t)count * TAS_STRETCH_KINDS + (uint64_t)kind);
}

static void write_copy(forge *self, size_t source, size_t from, size_t count) {
    begin_stretch(self, TAS_STRETCH_COPY, count);
    tas_write_varint(&self->out, source);
    tas_write_varint(&self->out, from);
}

/* Starts with a few inputs or with a part of an earlier branch, and then repeats itself. */
static void write_inputs(forge *self, size_t index) {
    size_t length = 0;
    if (index > 0 && below(self, 2)) {
        size_t source = below(self, index);
        length = extreme(self, self->lengths[source]);
        write_copy(self, source, self->lengths[source] - length, length);
    } else {
        length = extreme(self, tas_max(2048 / self->input_size, 1));
        size_t period = extreme(self, length * self->input_size);
        begin_stretch(self, TAS_STRETCH_LITERAL, length);
        for (size_t i = 0; i < length * self->input_size; i++) {
            tas_write_u8(&self->out, i % period == 0);
        }
    }
    for (size_t wanted = extreme(self, TAS_LOG_MAX_FRAMES); length < wanted;) {
        size_t count = tas_min(length, wanted - length);
        write_copy(self, index, 0, count);
        length += count;
    }
    tas_write_varint(&self->out, TAS_STRETCH_END);
    self->lengths[index] = length;
}

/* Moves an earlier branch's markers, and sets some among them. */
static void write_markers(forge *self, size_t index) {
    size_t count = below(self, 2) ? extreme(self, index == 0 ? 1000 : 10) : 0;
    const size_t numbers[] = {below(self, index + 1), below(self, 2000), below(self, 3),
                              below(self, 3), count};
    for (size_t i = 0; i < TAS_COUNT(numbers); i++) {
        tas_write_varint(&self->out, numbers[i]);
    }
    for (size_t i = 0; i < count; i++) {
        tas_write_varint(&self->out, 1);
        write_numbered(self, index);
    }
}

static void forge_movie(forge *self) {
    static const uint8_t zeros[23] = {0};
    tas_write_bytes(&self->out, zeros, sizeof zeros); /* no game, version or origin */
    self->input_size = write_struct(self, extreme(self, MOST_INPUT), 3);
    tas_write_varint(&self->out, 1);
    add_chunk(self, "HEAD");

    size_t count = extreme(self, tas_min(MOST_BRANCHES, MOST_DATA / self->input_size));
    tas_write_bytes(&self->out, zeros, 3); /* no rerecords or texts */
    tas_write_varint(&self->out, count);
    tas_write_varint(&self->out, below(self, count));
    for (size_t index = 0; index < count; index++) {
        tas_write_varint(&self->out, index);
        write_numbered(self, index);
        write_inputs(self, index);
        write_markers(self, index);
        tas_write_bytes(&self->out, zeros, 3); /* no hashes */
    }
    add_chunk(self, "EDIT");
}

void forge_chunks(tas_container_writer *file, tas_container_kind kind, uint64_t seed) {
    forge self = {.file = file, .out.memory = file->out.memory};
    tas_random_seed(&self.random, seed, 0);
    if (kind == TAS_CONTAINER_SAVESTATE) {
        forge_savestate(&self);
    } else {
        forge_movie(&self);
    }
    tas_writer_release(&self.out);
}
