/* Deltas reordered by address: a byte's changes over time resemble each other far more than a
 * frame's changes do. A column is one byte's differences, with the steps that made them.
 *
 * Steps are numbered from 0, numbers are varints, and masks are 8 bytes.
 *
 *   each resize:  step + 1, region, size change (zigzag); then a 0
 *   each line:    line gap << 1 | new region, the region gap if so, and the mask of its columns;
 *                 then the columns in groups of neighbours that changed in the same steps
 *   each group:   one byte, (columns - 1) << 2 | how the steps are given; unless they are the
 *                 previous group's or all, their number and the steps; each column's differences */
#ifndef TAS_HISTORY_COLUMNS_H
#define TAS_HISTORY_COLUMNS_H

#include "base/buffer.h"
#include "history/encoding/deltas.h"
#include "history/encoding/sealed.h"
#include "history/encoding/varint.h"

#include <string.h>

enum {
    TAS_STEPS_AS_BEFORE,
    TAS_STEPS_ALL,
    TAS_STEPS_AS_GAPS,
    TAS_STEPS_AS_BITMAP
};

typedef struct tas_transposer tas_transposer;

/* It leaves out the regions that are `dense`. Both must stay as they are until it is destroyed. */
tas_status tas_transposer_create(tas_memory *memory, const tas_deltas *deltas, const bool *dense,
                                 tas_transposer **out);
void tas_transposer_destroy(tas_transposer *transposer);

/* Appends a short stretch of one region to `stream`. A failure loses nothing. */
tas_status tas_transposer_work(tas_transposer *transposer, tas_buffer *stream, tas_progress *out);

size_t tas_transposer_group_count(const tas_transposer *transposer);

typedef struct tas_column_place {
    uint64_t mask;
    uint32_t region;
    uint32_t line;
} tas_column_place;

/* Reads the head of the line that follows `place`, which starts as zero. */
static inline void tas_columns_take_line(const uint8_t **in, tas_column_place *place) {
    uint64_t head = tas_varint_take(in);
    if (head & 1) {
        place->region += (uint32_t)tas_varint_take(in);
        place->line = 0;
    }
    place->line += (uint32_t)(head >> 1);
    memcpy(&place->mask, *in, sizeof place->mask);
    *in += sizeof place->mask;
}

/* How many of a bitmap's first `steps` bits are set. */
size_t tas_columns_rank(const uint8_t *bitmap, size_t steps);

/* The part of tas_columns_move() that resizes regions. Returns the stream's first line. */
const uint8_t *tas_columns_move_sizes(const uint8_t *stream, tas_shadow *shadow, size_t from,
                                      size_t to);

/* Takes the shadow from the state after `from` of the `steps` to that after `to`, in either
 * direction. It may read TAS_KERNEL_SLACK bytes past the stream. */
void tas_columns_move(const uint8_t *stream, size_t size, size_t steps, tas_shadow *shadow,
                      size_t from, size_t to);

#endif
