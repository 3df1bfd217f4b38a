/* What a workload's frames really are, from one plain run of it. */
#ifndef BENCH_REFERENCE_H
#define BENCH_REFERENCE_H

#include "workload.h"

#include <xxhash.h>

typedef struct reference {
    workload *game;
    XXH128_hash_t *digests; /* of each frame */
    uint8_t *scratch;
    uint64_t total_bytes;   /* over all frames */
    uint64_t changed_bytes; /* over all frames but the first */
} reference;

reference reference_take(workload *game);
void reference_release(reference *truth);

enum {
    SPARSE_PERCENT = 20,
    LARGE_SIZE = 20000,
    ONE_MINUTE = 3600 /* in frames */
};

/* Whether the mean frame changes less than that much of the state. */
static inline bool reference_is_sparse(const reference *truth) {
    return truth->changed_bytes * 100 < truth->total_bytes * SPARSE_PERCENT;
}

static inline bool reference_is_large_sparse_trace(const reference *truth) {
    return truth->game->is_trace && reference_is_sparse(truth) &&
           truth->game->max_size >= LARGE_SIZE;
}

/* Fails unless the live state is `frame`. */
tas_status reference_check(const reference *truth, size_t frame);

#endif
