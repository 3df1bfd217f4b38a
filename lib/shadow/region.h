/* One block's part of the shadow: a copy of its bytes, and marks on the leaves that were written.
 * It counts as zero beyond its size, so growing and shrinking are changes like any other. */
#ifndef TAS_SHADOW_REGION_H
#define TAS_SHADOW_REGION_H

#include "shadow/kernels/kernels.h"

/* A write to the shadow sets all three of its leaf's stale marks. Each reader clears its own. */
enum {
    TAS_STALE_DIGEST = 1,
    TAS_STALE_KEYFRAME = 2,
    TAS_STALE_LIVE = 4, /* the live bytes may differ; also set on word of a write to them */
    TAS_UNACCEPTED = 8  /* they do differ, so their digest will not be the shadow's */
};

typedef struct tas_region {
    const uint8_t *live; /* set before each comparison */
    size_t live_size;
    bool tracked; /* every write to the live bytes is marked, so only marked leaves are compared */
    bool resizes;

    uint8_t *bytes; /* zero from `size` to `capacity` */
    size_t size;
    size_t capacity; /* whole lines */
    uint8_t *marks;  /* one for each leaf of `capacity` */
    uint8_t stale;   /* the marks of the region as a whole */
    uint8_t *allocation;
} tas_region;

/* For those who write a region's bytes themselves. */
void tas_region_mark(tas_region *region, size_t begin, size_t end, uint8_t marks);
void tas_region_mark_resize(tas_region *region, size_t old_size, size_t new_size, uint8_t marks);
void tas_region_set_size(tas_region *region, size_t size);

static inline uint8_t *tas_region_write_line(tas_region *region, size_t line) {
    region->stale |= TAS_STALE_ALL;
    return tas_line_to_write((tas_window){region->bytes, region->marks, 0}, line);
}

/* Clearing TAS_STALE_DIGEST turns TAS_UNACCEPTED into it. */
void tas_region_clear_marks(tas_region *region, uint8_t marks);

/* The live bytes in [begin, end) may have been written. The range may pass the capacity. */
void tas_region_suspect(tas_region *region, size_t begin, size_t end);

/* The first leaf in [leaf, end) that has one of `marks`, or `end`. */
size_t tas_region_next_marked(const tas_region *region, uint8_t marks, size_t leaf, size_t end);

/* Moves [*begin, *end), which starts as [0, 0), to the next stretch of the first `size` bytes in
 * which the live ones may differ. False when there is none. */
bool tas_region_next_suspect(const tas_region *region, size_t size, size_t *begin, size_t *end);

#endif
