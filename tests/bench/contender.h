/* A contender is one way to keep a workload's frames and bring them back. */
#ifndef BENCH_CONTENDER_H
#define BENCH_CONTENDER_H

#include "reference.h"

typedef struct contender contender;

typedef struct footprint {
    double sealed_per_frame; /* bytes, with the index */
    size_t working_bytes;    /* all the rest */
} footprint;

/* The first member of each kind of contender. */
struct contender {
    /* Forgets all frames, with the workload at frame 0. From now on it keeps every frame or, given
     * a `window`, only that many behind the latest. */
    tas_status (*start)(contender *self, size_t window);
    /* Keeps the live state as `frame`, which follows the one last captured or restored. Hashes it
     * too, unless `hash` is null. */
    tas_status (*capture)(contender *self, size_t frame, uint64_t *hash);
    /* Makes the live state `frame`. Later frames may be lost, unless `keep_later`. */
    tas_status (*restore)(contender *self, size_t frame, bool keep_later);
    /* What it holds, once every frame has been captured. */
    tas_status (*memory)(contender *self, footprint *out);
    void (*destroy)(contender *self);
};

/* The reference must outlive the contender. */
typedef contender *(*contender_factory)(const reference *truth);

contender *contender_copies(const reference *truth);
contender *contender_runs(const reference *truth);
contender *contender_zstd(const reference *truth);
contender *contender_tasline(const reference *truth);

#endif
