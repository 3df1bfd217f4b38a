/* Has each contender keep every frame of a workload, rewind through them, and seek among them. */
#ifndef BENCH_CONTEST_H
#define BENCH_CONTEST_H

#include "contender.h"
#include "timing.h"

enum {
    CONTENDER_ZSTD,
    CONTENDER_PREFIX,
    CONTENDER_RUNS,
    CONTENDER_TASLINE,
    CONTENDER_DEFERRED, /* the library, with its deferred work done in untimed slack */
    CONTENDER_ALL_WORK, /* the same, with that work timed too */
    CONTENDER_COUNT
};

typedef struct entrant {
    const char *name;
    contender *(*make)(const reference *truth);
    bool seeks; /* at random */
} entrant;

extern const entrant entrants[CONTENDER_COUNT];

/* What was not measured is NAN. */
typedef struct contest_result {
    footprint memory;
    timing capture;
    timing step_back;
    timing seek;
} contest_result;

/* Fails if any contender restores any frame wrongly. With no passes, it measures only memory. */
tas_status contest_run(const reference *truth, const bool chosen[CONTENDER_COUNT], size_t passes,
                       contest_result out[CONTENDER_COUNT]);

#endif
