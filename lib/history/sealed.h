/* A run of deltas as one zstd stream. */
#ifndef TAS_HISTORY_SEALED_H
#define TAS_HISTORY_SEALED_H

#include <stddef.h>
#include <stdint.h>

enum {
    TAS_SEGMENT_STEPS = 1024, /* at most */
    TAS_SLICE_SIZE = 8192     /* compressed or decompressed at a time */
};

typedef enum tas_order {
    TAS_BY_COLUMN, /* see columns.h */
    /* The deltas as they are. This suits an array that shifts, whose differences repeat the
     * previous frame's at another address, and bytes that change at random. */
    TAS_BY_FRAME,
    TAS_ORDER_COUNT
} tas_order;

typedef struct tas_sealed {
    uint8_t *packed; /* null until sealed */
    size_t packed_size;
    size_t stream_size;
    uint32_t steps;
    uint32_t group_count; /* by column */
    tas_order order;
} tas_sealed;

#endif
