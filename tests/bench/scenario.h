/* Measures that need a timeline, a match, a real game or a huge state, and so do not fit the
 * contest's table. Each prints its times and its ratio. */
#ifndef BENCH_SCENARIO_H
#define BENCH_SCENARIO_H

#include "workload.h"

typedef struct scenario_plan {
    workload *const *workloads;
    size_t workload_count;
    size_t passes;
    size_t max_frames;
} scenario_plan;

typedef struct scenario {
    const char *name;
    tas_status (*run)(const scenario_plan *plan);
} scenario;

enum {
    SCENARIO_COUNT = 5
};

extern const scenario scenarios[SCENARIO_COUNT];

tas_status scenario_timeline(const scenario_plan *plan);
tas_status scenario_match(const scenario_plan *plan);
tas_status scenario_seek(const scenario_plan *plan);
tas_status scenario_tracking(const scenario_plan *plan);
tas_status scenario_scale(const scenario_plan *plan);

/* A run with few frames is a smoke test, and gets small states too. */
static inline size_t scenario_size(const scenario_plan *plan, size_t size) {
    return plan->max_frames < 100 ? size / 64 : size;
}

/* One side of a comparison: it writes `count` times to `samples`. */
typedef struct side {
    tas_status (*pass)(void *user, double *samples, size_t count);
    void *user;
    double mean; /* the result */
} side;

/* Runs the sides' passes in turns, and summarises them as the contest does. */
tas_status scenario_compare(side *sides, size_t side_count, size_t count, size_t passes);

#endif
