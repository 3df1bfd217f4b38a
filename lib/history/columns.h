/* The sealed form of a run of deltas. Its steps are numbered from 0.
 *
 * A byte's changes over time resemble each other far more than a frame's changes do, so the stream
 * is ordered by address. Numbers are varints, and masks are 8 bytes.
 *
 *   each resize:  step + 1, region, size change (zigzag); then a 0
 *   each line:    line gap << 2 | flags, and with TAS_COLUMNS_NEW_REGION the region gap; then
 *     by column:  the mask of bytes that ever changed; for each of those, a bitmap of the steps
 *                 that changed it, and their differences
 *     by row:     the number of steps that changed it; for each, step gap, mask and differences
 *
 * Rows suit lines that changed only a few times, such as appended ones. The stream is compressed
 * in slices, each with the bytes before it as its prefix. */
#ifndef TAS_HISTORY_COLUMNS_H
#define TAS_HISTORY_COLUMNS_H

#include <stddef.h>
#include <stdint.h>

enum {
    TAS_COLUMNS_BY_ROW = 1,
    TAS_COLUMNS_NEW_REGION = 2,
    TAS_COLUMNS_SLICE = 16 * 1024,
    TAS_COLUMNS_MAX_STEPS = 1024
};

typedef struct tas_columns {
    uint8_t *packed; /* null until sealed */
    size_t packed_size;
    size_t stream_size;
    uint32_t column_count;
    uint32_t bitmap_size;
} tas_columns;

#endif
