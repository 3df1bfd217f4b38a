/* The common part of workloads whose state is one stretch of bytes. */
#ifndef BENCH_FLAT_H
#define BENCH_FLAT_H

#include "workload.h"

typedef struct flat_workload {
    workload base;
    uint8_t *live; /* aligned to a cache line */
    size_t size;
    void *allocation;
} flat_workload;

/* Fills in all but the name, `frames`, `advance` and `destroy`. A state of constant size is a plain
 * block; one that `resizes` is a callback block, and costs every contender one copy to save. */
void flat_init(flat_workload *flat, size_t max_size, bool resizes);
void flat_release(flat_workload *flat);

#endif
