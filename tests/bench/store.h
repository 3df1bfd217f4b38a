/* Where a baseline keeps one record for each frame. Its memory lasts from pass to pass, as a ring
 * buffer's would, so that no timed pass waits for malloc or a page fault. */
#ifndef BENCH_STORE_H
#define BENCH_STORE_H

#include "contender.h"

typedef struct store_record {
    size_t offset;
    size_t size;
} store_record;

typedef struct store {
    uint8_t *bytes;
    size_t capacity;
    store_record *records;
    size_t frames;
    size_t max_record;
} store;

store store_make(size_t frames, size_t max_record);
void store_release(store *kept);

/* Room for the largest record. The caller sets `records[frame].size`. */
uint8_t *store_place(store *kept, size_t frame);

static inline const uint8_t *store_find(const store *kept, size_t frame) {
    return kept->bytes + kept->records[frame].offset;
}

/* Each record counts with the four bytes that the leanest index would take. */
footprint store_footprint(const store *kept, size_t buffers);

#endif
