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

/* Fails unless the live state is `frame`. */
tas_status reference_check(const reference *truth, size_t frame);

#endif
