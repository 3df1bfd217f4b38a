#include "ring.h"

#include "failure.h"
#include "timing.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

enum {
    CACHE_LINE = 64
};

ring ring_make(workload *game, size_t slots) {
    ring copies = {.game = game, .slots = slots};
    copies.stride = (game->max_size / CACHE_LINE + 1) * CACHE_LINE;
    /* Written once, so that no timed save waits for a page fault. */
    size_t size = slots * copies.stride + CACHE_LINE;
    copies.allocation = memset(bench_allocate(size, 1), 1, size);
    return copies;
}

void ring_release(ring *copies) {
    free(copies->allocation);
}

static uint8_t *slot_bytes(const ring *copies, size_t slot) {
    size_t padding = CACHE_LINE - (uintptr_t)copies->allocation % CACHE_LINE;
    return copies->allocation + padding + slot * copies->stride;
}

double ring_save(ring *copies, size_t frame) {
    size_t slot = frame % copies->slots;
    uint8_t *bytes = slot_bytes(copies, slot);
    double began = timing_now();
    copies->sizes[slot] = copies->game->save(copies->game, bytes);
    copies->hashes[slot] = XXH3_64bits(bytes, copies->sizes[slot]);
    return timing_now() - began;
}

double ring_load(ring *copies, size_t frame) {
    size_t slot = frame % copies->slots;
    const uint8_t *bytes = slot_bytes(copies, slot);
    double began = timing_now();
    copies->game->load(copies->game, bytes, copies->sizes[slot]);
    return timing_now() - began;
}
