#include "history/unsealer.h"

#include "base/bits.h"
#include "base/error.h"
#include "history/varint.h"

#include <string.h>

enum {
    SLACK = sizeof(uint64_t) /* bitmaps are read by the word */
};

/* The steps from `begin` up to `end`, to be done (sign 1) or undone (sign -1). */
typedef struct stretch {
    size_t begin;
    size_t end;
    int sign;
} stretch;

typedef struct line_place {
    size_t region;
    size_t line;
    bool by_row;
} line_place;

static size_t allocation_size(const tas_columns *columns) {
    return columns->column_count * sizeof(uint16_t) + columns->stream_size + SLACK;
}

tas_status tas_unsealer_start(tas_unsealer *unsealer, tas_memory *memory,
                              const tas_columns *columns) {
    uint16_t *lengths = tas_allocate(memory, allocation_size(columns));
    if (!lengths) {
        return tas_memory_failure(memory);
    }
    *unsealer = (tas_unsealer){
        .columns = columns,
        .lengths = lengths,
        .stream = (uint8_t *)(lengths + columns->column_count),
        .next_packed = columns->packed,
    };
    memset(unsealer->stream + columns->stream_size, 0, SLACK);
    return TAS_OK;
}

void tas_unsealer_release(tas_unsealer *unsealer, tas_memory *memory) {
    if (unsealer->columns) {
        tas_free(memory, unsealer->lengths, allocation_size(unsealer->columns));
    }
    *unsealer = (tas_unsealer){0};
}

static inline uint64_t take_mask(const uint8_t **in) {
    uint64_t mask;
    memcpy(&mask, *in, sizeof mask);
    *in += sizeof mask;
    return mask;
}

static inline void take_place(const uint8_t **in, line_place *place) {
    uint64_t head = tas_varint_take(in);
    if (head & TAS_COLUMNS_NEW_REGION) {
        place->region += (size_t)tas_varint_take(in);
        place->line = 0;
    }
    place->line += (size_t)(head >> 2);
    place->by_row = head & TAS_COLUMNS_BY_ROW;
}

static inline uint64_t little_endian_word(const uint8_t *b) {
    return (uint64_t)b[0] | (uint64_t)b[1] << 8 | (uint64_t)b[2] << 16 | (uint64_t)b[3] << 24 |
           (uint64_t)b[4] << 32 | (uint64_t)b[5] << 40 | (uint64_t)b[6] << 48 |
           (uint64_t)b[7] << 56;
}

/* How many of a bitmap's first `steps` bits are set. */
static inline size_t rank(const uint8_t *bitmap, size_t steps) {
    size_t count = 0;
    for (; steps >= 64; steps -= 64) {
        count += tas_count_bits(take_mask(&bitmap));
    }
    return count + tas_count_bits(little_endian_word(bitmap) & (((uint64_t)1 << steps) - 1));
}

/* With a null shadow, it only skips them. Resizes add up in any order, so undoing them front to
 * back ends on the right size, though it passes through others. */
static const uint8_t *move_sizes(const uint8_t *in, tas_shadow *shadow, stretch steps) {
    for (size_t step; (step = (size_t)tas_varint_take(&in)) > 0;) {
        size_t index = (size_t)tas_varint_take(&in);
        uint64_t zigzag = tas_varint_take(&in);
        if (shadow && step > steps.begin && step <= steps.end) {
            tas_region *region = &shadow->regions[index];
            size_t change = (size_t)(zigzag >> 1);
            bool shrink = (zigzag & 1) != (steps.sign < 0);
            tas_region_set_size(region, shrink ? region->size - change : region->size + change);
        }
    }
    return in;
}

static const uint8_t *measure_line(tas_unsealer *unsealer, const uint8_t *in) {
    line_place place = {0};
    take_place(&in, &place);
    if (place.by_row) {
        for (uint64_t rows = tas_varint_take(&in); rows > 0; rows--) {
            tas_varint_take(&in);
            size_t byte_count = tas_count_bits(take_mask(&in));
            in += byte_count;
        }
        return in;
    }
    size_t bitmap_size = unsealer->columns->bitmap_size;
    for (size_t columns = tas_count_bits(take_mask(&in)); columns > 0; columns--) {
        size_t length = rank(in, bitmap_size * 8);
        unsealer->lengths[unsealer->measured_columns++] = (uint16_t)length;
        in += bitmap_size + length;
    }
    return in;
}

size_t tas_unsealer_work_left(const tas_unsealer *unsealer) {
    return 2 * unsealer->columns->stream_size - unsealer->decompressed - unsealer->measured;
}

tas_status tas_unsealer_work(tas_unsealer *unsealer, tas_codec *codec, size_t work) {
    const tas_columns *columns = unsealer->columns;
    size_t left = tas_unsealer_work_left(unsealer);
    for (size_t goal = left - tas_min(work, left); tas_unsealer_work_left(unsealer) > goal;) {
        size_t at = unsealer->decompressed;
        if (at < columns->stream_size) {
            size_t size = tas_min(columns->stream_size - at, TAS_COLUMNS_SLICE);
            TAS_TRY(tas_codec_decompress(codec, &unsealer->next_packed,
                                         columns->packed + columns->packed_size,
                                         unsealer->stream + at, size, at));
            unsealer->decompressed += size;
        } else {
            const uint8_t *in = unsealer->stream + unsealer->measured;
            in = unsealer->measured ? measure_line(unsealer, in)
                                    : move_sizes(in, NULL, (stretch){0});
            unsealer->measured = (size_t)(in - unsealer->stream);
        }
    }
    return TAS_OK;
}

/* These two return whether they changed the line. */
static bool move_rows(const uint8_t **stream, uint8_t *line, stretch steps) {
    const uint8_t *in = *stream;
    bool changed = false;
    size_t step = 0;
    for (uint64_t rows = tas_varint_take(&in); rows > 0; rows--) {
        step += (size_t)tas_varint_take(&in);
        uint64_t mask = take_mask(&in);
        if (step < steps.begin || step >= steps.end) {
            in += tas_count_bits(mask);
            continue;
        }
        for (changed = true; mask; mask &= mask - 1) {
            uint8_t *byte = line + tas_lowest_bit(mask);
            *byte = (uint8_t)(*byte + steps.sign * *in++);
        }
    }
    *stream = in;
    return changed;
}

static bool move_columns(const uint8_t **stream, const uint16_t **lengths, size_t bitmap_size,
                         uint8_t *line, stretch steps) {
    const uint8_t *in = *stream;
    const uint16_t *length = *lengths;
    bool changed = false;
    bool one_step = steps.end == steps.begin + 1;
    for (uint64_t mask = take_mask(&in); mask; mask &= mask - 1, in += bitmap_size + *length++) {
        if (one_step && !(in[steps.begin / 8] >> steps.begin % 8 & 1)) {
            continue;
        }
        size_t first = rank(in, steps.begin);
        size_t end = one_step ? first + 1 : rank(in, steps.end);
        int sum = 0;
        for (size_t i = first; i < end; i++) {
            sum += in[bitmap_size + i];
        }
        uint8_t *byte = line + tas_lowest_bit(mask);
        *byte = (uint8_t)(*byte + steps.sign * sum);
        changed |= first < end;
    }
    *stream = in;
    *lengths = length;
    return changed;
}

void tas_unsealer_move(const tas_unsealer *unsealer, tas_shadow *shadow, size_t from, size_t to) {
    stretch steps = {tas_min(from, to), tas_max(from, to), to < from ? -1 : 1};
    const uint8_t *end = unsealer->stream + unsealer->columns->stream_size;
    const uint8_t *in = move_sizes(unsealer->stream, shadow, steps);
    const uint16_t *lengths = unsealer->lengths;
    size_t bitmap_size = unsealer->columns->bitmap_size;
    for (line_place place = {0}; in < end;) {
        take_place(&in, &place);
        tas_region *region = &shadow->regions[place.region];
        size_t offset = place.line * TAS_LINE_SIZE;
        uint8_t *line = region->bytes + offset;
        if (place.by_row ? move_rows(&in, line, steps)
                         : move_columns(&in, &lengths, bitmap_size, line, steps)) {
            region->marks[offset / TAS_LEAF_SIZE] = TAS_STALE_ALL;
            region->stale = TAS_STALE_ALL;
        }
    }
}
