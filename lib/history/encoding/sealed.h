/* A segment's deltas as one compressed stream: the resizes, the columns of most regions, and then
 * the versions of the dense ones. */
#ifndef TAS_HISTORY_SEALED_H
#define TAS_HISTORY_SEALED_H

#include <stddef.h>
#include <stdint.h>

enum {
    TAS_SEGMENT_STEPS = 1024 /* at most */
};

/* A region's part of the packed bytes. */
typedef struct tas_share {
    size_t region;
    size_t size;
    size_t waiting; /* while sealing: its bytes of the stream that are yet to be compressed */
} tas_share;

typedef struct tas_sealed {
    uint8_t *packed; /* null until sealed */
    size_t packed_size;
    tas_share *shares;
    size_t share_count;
    size_t share_capacity;

    size_t stream_size;
    size_t columns_size; /* the resizes included */
    uint32_t reach;      /* of each piece */
    uint32_t steps;
    uint32_t group_count;
} tas_sealed;

#endif
