/* A ring of full copies, each hashed with XXH3: what clients of GGPO, GGRS and GekkoNet write. */
#ifndef BENCH_RING_H
#define BENCH_RING_H

#include "workload.h"

enum {
    RING_MAX_SLOTS = 16
};

typedef struct ring {
    workload *game;
    size_t slots;
    size_t stride;
    uint8_t *allocation;
    size_t sizes[RING_MAX_SLOTS];
    uint64_t hashes[RING_MAX_SLOTS];
} ring;

ring ring_make(workload *game, size_t slots);
void ring_release(ring *copies);

/* Both return how long they took. */
double ring_save(ring *copies, size_t frame);
double ring_load(ring *copies, size_t frame);

#endif
