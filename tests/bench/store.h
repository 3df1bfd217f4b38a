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
    uint8_t *bytes; /* aligned to a cache line */
    size_t capacity;
    uint8_t *allocation;
    store_record *records;
    size_t frames;
    size_t max_record;
    size_t alignment;
    size_t slots; /* that are reused in turn; 0 to keep every frame */
} store;

/* Records start at multiples of `alignment`, a power of two up to 64. */
store store_make(size_t frames, size_t max_record, size_t alignment);
void store_release(store *kept);
void store_start(store *kept, size_t window);

/* Room for the largest record. The caller sets `records[frame].size`. */
uint8_t *store_place(store *kept, size_t frame);

static inline const uint8_t *store_find(const store *kept, size_t frame) {
    return kept->bytes + kept->records[frame].offset;
}

/* The mean record, plus the four bytes that the leanest index would take. */
double store_bytes_per_frame(const store *kept);

#endif
