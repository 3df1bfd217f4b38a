/* Puts the contenders through the measures on one workload. */
#ifndef BENCH_CONTEST_H
#define BENCH_CONTEST_H

#include "measure.h"
#include "timing.h"

enum {
    CONTENDER_COPIES,
    CONTENDER_RUNS,
    CONTENDER_ZSTD,
    CONTENDER_TASLINE,
    CONTENDER_COUNT
};

typedef struct entrant {
    const char *name;
    const char *meaning;
    contender_factory make;
} entrant;

extern const entrant entrants[CONTENDER_COUNT];

typedef struct contest_plan {
    bool contenders[CONTENDER_COUNT];
    bool measures[MEASURE_COUNT];
    size_t passes;
} contest_plan;

/* What the plan left out is zero. */
typedef struct contest_result {
    char name[64];
    bool generated;
    bool plain;
    size_t frames;
    size_t max_size;
    double changed_share; /* of the state's bytes, in the mean frame */
    footprint footprints[CONTENDER_COUNT];
    timing timings[CONTENDER_COUNT][MEASURE_COUNT];
} contest_result;

/* Fails if any contender restores any frame wrongly. */
tas_status contest_run(workload *game, const contest_plan *plan, contest_result *out);

#endif
