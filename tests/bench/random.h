/* Seeded numbers, so that every run of the benchmark does the same work. */
#ifndef BENCH_RANDOM_H
#define BENCH_RANDOM_H

#include <stddef.h>
#include <stdint.h>

/* The high half of a 64-bit linear congruential generator, scaled to below `bound`. */
static inline uint32_t bench_random(uint64_t *seed, size_t bound) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(((*seed >> 32) * bound) >> 32);
}

#endif
