/* A contender is one way to keep every frame of a workload and bring it back. */
#ifndef BENCH_CONTENDER_H
#define BENCH_CONTENDER_H

#include "reference.h"

typedef struct contender contender;

typedef struct footprint {
    double per_frame; /* bytes once all is compressed, with keyframes and the index */
    double total;     /* all memory as play left it, with buffers and contexts */
} footprint;

/* The first member of each kind of contender. */
struct contender {
    /* Keeps the live state as `frame`. Frames come in order, and frame 0 starts afresh. */
    tas_status (*capture)(contender *self, size_t frame);
    tas_status (*restore)(contender *self, size_t frame);
    /* What it holds, once every frame has been captured. It leaves them all compressed. */
    tas_status (*memory)(contender *self, footprint *out);
    void (*destroy)(contender *self);
    /* Untimed work after each capture or restore, or null. */
    tas_status (*use_slack)(contender *self);
};

/* The reference must outlive the contender. */
contender *contender_runs(const reference *truth);
contender *contender_zstd(const reference *truth);
contender *contender_prefix(const reference *truth);
contender *contender_tasline(const reference *truth);
contender *contender_deferred(const reference *truth);
contender *contender_all_work(const reference *truth);

#endif
