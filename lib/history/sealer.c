#include "history/sealer.h"

#include "base/bits.h"
#include "base/buffer.h"
#include "base/error.h"
#include "history/varint.h"

#include <string.h>

/* Each delta lists its lines in order, so sealing is a merge of one cursor for each step. It goes
 * a stripe of lines at a time: each step waits in the set of the line that it changes next. */
enum {
    STRIPE_LINES = 64,
    STEPS_PER_START = 128,
    ROW_COST = 40 /* in bytes of bitmap; rows are smaller than that, but compress worse */
};

#define NO_LINE UINT64_MAX

typedef struct cursor {
    const tas_region_change *change;
    const tas_region_change *changes_end;
    const uint32_t *index;
    const uint64_t *mask;
    const uint8_t *differences;
    size_t lines_left; /* in this region */
} cursor;

/* What one step did to the line in hand. */
typedef struct row {
    uint64_t mask;
    const uint8_t *differences;
    uint32_t step;
    uint32_t byte_count;
} row;

struct tas_sealer {
    tas_memory *memory;
    tas_codec *codec;
    const tas_deltas *deltas;
    size_t allocated;
    size_t set_words; /* in a set of steps */
    size_t started;   /* steps that have a cursor */

    uint64_t *next_lines; /* for each step: region << 32 | line */
    uint64_t *waiting;    /* for each line of the stripe, a set of steps */
    row *rows;
    cursor *cursors;
    uint8_t *cells; /* for each byte of the line in hand, room for a bitmap and differences */
    size_t cell_stride;

    uint64_t stripe;
    uint64_t stripe_lines; /* those with steps waiting */
    uint64_t previous_line;
    bool merged;

    tas_buffer stream; /* its recent end */
    size_t compressed; /* how much of that */
    tas_buffer packed;
    tas_columns columns;
};

tas_status tas_sealer_create(tas_memory *memory, tas_codec *codec, const tas_deltas *deltas,
                             tas_sealer **out) {
    size_t steps = deltas->count;
    size_t set_words = tas_divide_up(steps, 64);
    size_t bitmap_size = tas_divide_up(steps, 8);
    size_t head = tas_round_up(sizeof(tas_sealer), sizeof(uint64_t));
    size_t words = steps + STRIPE_LINES * set_words;
    size_t size = head + words * sizeof(uint64_t) + steps * (sizeof(row) + sizeof(cursor)) +
                  TAS_LINE_SIZE * (bitmap_size + steps);
    void *room = tas_allocate(memory, size);
    if (!room) {
        return tas_memory_failure(memory);
    }
    tas_sealer *sealer = room;
    *sealer = (tas_sealer){
        .memory = memory,
        .codec = codec,
        .deltas = deltas,
        .allocated = size,
        .set_words = set_words,
        .next_lines = (uint64_t *)room + head / sizeof(uint64_t),
        .cell_stride = bitmap_size + steps,
        .columns.bitmap_size = (uint32_t)bitmap_size,
    };
    sealer->waiting = sealer->next_lines + steps;
    sealer->rows = (void *)(sealer->next_lines + words);
    sealer->cursors = (void *)(sealer->rows + steps);
    sealer->cells = (void *)(sealer->cursors + steps);
    memset(sealer->waiting, 0, STRIPE_LINES * set_words * sizeof(uint64_t));
    *out = sealer;
    return TAS_OK;
}

void tas_sealer_destroy(tas_sealer *sealer) {
    if (sealer) {
        tas_buffer_release(&sealer->stream, sealer->memory);
        tas_buffer_release(&sealer->packed, sealer->memory);
        tas_free(sealer->memory, sealer, sealer->allocated);
    }
}

static tas_status open_stream(tas_sealer *sealer, size_t most, uint8_t **out) {
    TAS_TRY(tas_buffer_reserve(&sealer->stream, sealer->memory, most));
    *out = sealer->stream.bytes + sealer->stream.size;
    return TAS_OK;
}

static void close_stream(tas_sealer *sealer, const uint8_t *end) {
    sealer->stream.size = (size_t)(end - sealer->stream.bytes);
}

static uint64_t next_line(cursor *at) {
    while (at->lines_left == 0) {
        if (++at->change == at->changes_end) {
            return NO_LINE;
        }
        at->lines_left = at->change->line_count;
    }
    return (uint64_t)at->change->region << 32 | *at->index;
}

static tas_status write_resizes(tas_sealer *sealer, size_t step, const tas_changes *changes) {
    for (size_t i = 0; i < changes->region_count; i++) {
        const tas_region_change *change = &changes->regions[i];
        if (change->old_size != change->new_size) {
            uint8_t *out;
            TAS_TRY(open_stream(sealer, 3 * (size_t)TAS_VARINT_MAX, &out));
            out = tas_varint_put(tas_varint_put(out, step + 1), change->region);
            uint64_t zigzag = change->new_size > change->old_size
                                  ? (uint64_t)(change->new_size - change->old_size) << 1
                                  : (uint64_t)(change->old_size - change->new_size) << 1 | 1;
            close_stream(sealer, tas_varint_put(out, zigzag));
        }
    }
    return TAS_OK;
}

static tas_status start_cursors(tas_sealer *sealer, size_t *work) {
    size_t end = tas_min(sealer->started + STEPS_PER_START, sealer->deltas->count);
    for (size_t step = sealer->started; step < end; step++) {
        const tas_delta *delta = sealer->deltas->items[step];
        const tas_changes *changes = &delta->changes;
        sealer->next_lines[step] = NO_LINE;
        if (changes->region_count > 0) {
            sealer->cursors[step] = (cursor){
                .change = changes->regions,
                .changes_end = changes->regions + changes->region_count,
                .index = changes->lines.indices,
                .mask = changes->lines.masks,
                .differences = delta->differences,
                .lines_left = changes->regions->line_count,
            };
            sealer->next_lines[step] = next_line(&sealer->cursors[step]);
        }
        TAS_TRY(write_resizes(sealer, step, changes));
        *work += sizeof *delta + changes->region_count * sizeof *changes->regions;
    }
    sealer->started = end;
    const uint8_t no_more_resizes = 0;
    return end < sealer->deltas->count
               ? TAS_OK
               : tas_buffer_append(&sealer->stream, sealer->memory, &no_more_resizes, 1);
}

static void wait_if_in_stripe(tas_sealer *sealer, size_t step) {
    uint64_t line = sealer->next_lines[step];
    if (line / STRIPE_LINES == sealer->stripe) {
        size_t set = (size_t)(line % STRIPE_LINES);
        sealer->waiting[set * sealer->set_words + step / 64] |= (uint64_t)1 << step % 64;
        sealer->stripe_lines |= (uint64_t)1 << set;
    }
}

static void open_stripe(tas_sealer *sealer) {
    uint64_t lowest = NO_LINE;
    for (size_t step = 0; step < sealer->started; step++) {
        lowest = sealer->next_lines[step] < lowest ? sealer->next_lines[step] : lowest;
    }
    sealer->merged = lowest == NO_LINE;
    sealer->stripe = lowest / STRIPE_LINES;
    for (size_t step = 0; !sealer->merged && step < sealer->started; step++) {
        wait_if_in_stripe(sealer, step);
    }
}

static row take_row(tas_sealer *sealer, size_t step) {
    cursor *at = &sealer->cursors[step];
    row taken = {*at->mask, at->differences, (uint32_t)step, tas_count_bits(*at->mask)};
    at->differences += taken.byte_count;
    at->index++;
    at->mask++;
    at->lines_left--;
    sealer->next_lines[step] = next_line(at);
    wait_if_in_stripe(sealer, step);
    return taken;
}

typedef struct line_summary {
    uint64_t line;
    uint64_t mask; /* every byte that changed */
    size_t row_count;
    size_t byte_count;
} line_summary;

/* Fills `rows` with the stripe's next line. */
static line_summary take_line(tas_sealer *sealer) {
    size_t set = tas_lowest_bit(sealer->stripe_lines);
    line_summary summary = {.line = sealer->stripe * STRIPE_LINES + set};
    uint64_t *waiting = sealer->waiting + set * sealer->set_words;
    sealer->stripe_lines &= sealer->stripe_lines - 1;
    for (size_t word = 0; word < sealer->set_words; word++) {
        for (uint64_t steps = waiting[word]; steps; steps &= steps - 1) {
            row taken = take_row(sealer, word * 64 + tas_lowest_bit(steps));
            sealer->rows[summary.row_count++] = taken;
            summary.mask |= taken.mask;
            summary.byte_count += taken.byte_count;
        }
        waiting[word] = 0;
    }
    return summary;
}

static uint8_t *put_bytes(uint8_t *out, const void *bytes, size_t size) {
    return (uint8_t *)memcpy(out, bytes, size) + size;
}

static uint8_t *put_place(tas_sealer *sealer, uint8_t *out, uint64_t line, unsigned flags) {
    uint64_t region_gap = (line >> 32) - (sealer->previous_line >> 32);
    uint64_t line_gap = region_gap ? (uint32_t)line : line - sealer->previous_line;
    sealer->previous_line = line;
    out = tas_varint_put(out, line_gap << 2 | flags | (region_gap ? TAS_COLUMNS_NEW_REGION : 0));
    return region_gap ? tas_varint_put(out, region_gap) : out;
}

static uint8_t *put_rows(const tas_sealer *sealer, uint8_t *out, size_t row_count) {
    uint32_t previous = 0;
    out = tas_varint_put(out, row_count);
    for (const row *each = sealer->rows; each < sealer->rows + row_count; each++) {
        out = tas_varint_put(out, each->step - previous);
        out = put_bytes(out, &each->mask, sizeof each->mask);
        out = put_bytes(out, each->differences, each->byte_count);
        previous = each->step;
    }
    return out;
}

static uint8_t *put_columns(tas_sealer *sealer, uint8_t *out, const line_summary *line) {
    uint8_t *starts[TAS_LINE_SIZE];
    uint8_t *ends[TAS_LINE_SIZE];
    uint8_t *cell = sealer->cells;
    for (uint64_t mask = line->mask; mask; mask &= mask - 1, cell += sealer->cell_stride) {
        unsigned column = tas_lowest_bit(mask);
        starts[column] = memset(cell, 0, sealer->columns.bitmap_size);
        ends[column] = cell + sealer->columns.bitmap_size;
        sealer->columns.column_count++;
    }
    const row *rows_end = sealer->rows + line->row_count;
    for (const row *each = sealer->rows; each < rows_end; each++) {
        const uint8_t *differences = each->differences;
        size_t step_byte = each->step / 8;
        uint8_t step_bit = (uint8_t)(1U << each->step % 8);
        for (uint64_t mask = each->mask; mask; mask &= mask - 1) {
            unsigned column = tas_lowest_bit(mask);
            starts[column][step_byte] |= step_bit;
            *ends[column]++ = *differences++;
        }
    }
    out = put_bytes(out, &line->mask, sizeof line->mask);
    for (uint64_t mask = line->mask; mask; mask &= mask - 1) {
        unsigned column = tas_lowest_bit(mask);
        out = put_bytes(out, starts[column], (size_t)(ends[column] - starts[column]));
    }
    return out;
}

static tas_status write_line(tas_sealer *sealer, size_t *work) {
    line_summary line = take_line(sealer);
    size_t bitmaps = (size_t)tas_count_bits(line.mask) * sealer->columns.bitmap_size;
    bool by_row = line.row_count * ROW_COST < bitmaps;
    uint8_t *out;
    /* Rows are chosen only where they take less room than the bitmaps would. */
    TAS_TRY(open_stream(sealer, 3 * (size_t)TAS_VARINT_MAX + bitmaps + line.byte_count, &out));
    out = put_place(sealer, out, line.line, by_row ? TAS_COLUMNS_BY_ROW : 0);
    out = by_row ? put_rows(sealer, out, line.row_count) : put_columns(sealer, out, &line);
    close_stream(sealer, out);
    *work += line.row_count * 12 + line.byte_count;
    return TAS_OK;
}

static tas_status compress_slice(tas_sealer *sealer, size_t size) {
    tas_buffer *stream = &sealer->stream;
    size_t packed_size;
    TAS_TRY(tas_codec_compress(sealer->codec, stream->bytes + sealer->compressed, size,
                               sealer->compressed, &packed_size));
    TAS_TRY(tas_buffer_append(&sealer->packed, sealer->memory, sealer->codec->output, packed_size));
    sealer->columns.stream_size += size;
    sealer->compressed += size;
    if (sealer->compressed > TAS_PREFIX_SIZE) {
        size_t spent = sealer->compressed - TAS_PREFIX_SIZE;
        memmove(stream->bytes, stream->bytes + spent, stream->size - spent);
        stream->size -= spent;
        sealer->compressed -= spent;
    }
    return TAS_OK;
}

static tas_status finish(tas_sealer *sealer, tas_columns *columns) {
    tas_buffer *packed = &sealer->packed;
    sealer->columns.packed =
        tas_resize(sealer->memory, packed->bytes, packed->capacity, packed->size);
    if (!sealer->columns.packed) {
        return tas_memory_failure(sealer->memory);
    }
    sealer->columns.packed_size = packed->size;
    *columns = sealer->columns;
    *packed = (tas_buffer){0};
    return TAS_OK;
}

tas_status tas_sealer_work(tas_sealer *sealer, size_t *work, tas_columns *columns) {
    size_t waiting = sealer->stream.size - sealer->compressed;
    *work = 0;
    if (waiting >= TAS_COLUMNS_SLICE || (sealer->merged && waiting > 0)) {
        *work = tas_min(waiting, TAS_COLUMNS_SLICE);
        return compress_slice(sealer, *work);
    }
    if (sealer->merged) {
        return finish(sealer, columns);
    }
    if (sealer->started < sealer->deltas->count) {
        return start_cursors(sealer, work);
    }
    if (sealer->stripe_lines == 0) {
        *work = sealer->started;
        open_stripe(sealer);
        return TAS_OK;
    }
    return write_line(sealer, work);
}
