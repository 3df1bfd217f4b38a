/* The common part of workloads whose state is one stretch of bytes. */
#ifndef BENCH_FLAT_H
#define BENCH_FLAT_H

#include "workload.h"

typedef struct flat_workload {
    workload base;
    uint8_t *live; /* aligned to a cache line */
    size_t size;
    void *allocation;
    size_t struct_size; /* of the workload that starts with this */
} flat_workload;

/* Fills in all but the name, `frames`, `advance` and `destroy`. A state of constant size is a plain
 * block; one that `resizes` is a callback block, and costs every contender one copy to save. */
void flat_init(flat_workload *flat, size_t struct_size, size_t max_size, bool resizes);
void flat_release(flat_workload *flat);

/* The `destroy` of a workload that owns nothing more. */
void flat_destroy(workload *self);

/* Makes a state that resizes a plain block of its largest size, which is how a heap is scanned. */
void flat_keep_in_place(workload *self);

/* The same game with live memory of its own. The original must outlive it. */
workload *flat_clone(const workload *original);

#endif
