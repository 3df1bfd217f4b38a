/* A ring of full copies, each hashed with XXH3: what clients of GGPO, GGRS and GekkoNet write. */
#include "failure.h"
#include "store.h"

#include <stdlib.h>

typedef struct copies {
    contender base;
    workload *game;
    store ring;
} copies;

static tas_status start(contender *self, size_t window) {
    store_start(&((copies *)self)->ring, window);
    return TAS_OK;
}

static tas_status capture(contender *self, size_t frame, uint64_t *hash) {
    copies *keeper = (copies *)self;
    uint8_t *copy = store_place(&keeper->ring, frame);
    size_t size = keeper->game->save(keeper->game, copy);
    keeper->ring.records[frame].size = size;
    if (hash) {
        *hash = XXH3_64bits(copy, size);
    }
    return TAS_OK;
}

static tas_status restore(contender *self, size_t frame, bool keep_later) {
    (void)keep_later;
    copies *keeper = (copies *)self;
    keeper->game->load(keeper->game, store_find(&keeper->ring, frame),
                       keeper->ring.records[frame].size);
    return TAS_OK;
}

static tas_status memory(contender *self, footprint *out) {
    *out = (footprint){store_bytes_per_frame(&((copies *)self)->ring), 0};
    return TAS_OK;
}

static void destroy(contender *self) {
    store_release(&((copies *)self)->ring);
    free(self);
}

contender *contender_copies(const reference *truth) {
    copies *keeper = bench_allocate(1, sizeof *keeper);
    keeper->base = (contender){start, capture, restore, memory, destroy};
    keeper->game = truth->game;
    keeper->ring = store_make(truth->game->frames, truth->game->max_size, 64);
    return &keeper->base;
}
