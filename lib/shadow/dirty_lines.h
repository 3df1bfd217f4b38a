/* Finds the lines in which a region's live bytes differ from it, a batch at a time. */
#ifndef TAS_SHADOW_DIRTY_LINES_H
#define TAS_SHADOW_DIRTY_LINES_H

#include "shadow/region.h"

typedef struct tas_dirty_lines {
    tas_batch batch;
    const tas_kernels *kernels;
    tas_region *region;
    uint8_t marks;
    size_t at; /* the stretch of bytes in hand */
    size_t end;
    uint8_t padded[TAS_LINE_SIZE];
} tas_dirty_lines;

/* The region has room for its live bytes. With `accepted`, the caller will copy each dirty line to
 * it, and then take over the live size. Dirty leaves are marked accordingly. */
void tas_dirty_lines_start(tas_dirty_lines *walk, const tas_kernels *kernels, tas_region *region,
                           bool accepted);

/* Moves `batch` to the next that has a dirty line. False when there is none. */
bool tas_dirty_lines_next(tas_dirty_lines *walk);

#endif
