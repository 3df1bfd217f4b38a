/* A scenario measures one use of the library, adds rows to its tables, and notes its targets. */
#ifndef BENCH_SCENARIO_H
#define BENCH_SCENARIO_H

#include "contest.h"

#include <string.h>

typedef struct scenario_plan {
    size_t passes;
    size_t max_frames;
    const char *only; /* a part of the names that are wanted */
    bool contenders[CONTENDER_COUNT];
} scenario_plan;

tas_status scenario_history(const scenario_plan *plan, const reference *truth);
tas_status scenario_timeline(const scenario_plan *plan, const reference *truth);
tas_status scenario_hashing(const scenario_plan *plan, const reference *truth);
tas_status scenario_match(const scenario_plan *plan, const reference *truth);
tas_status scenario_cliff(const scenario_plan *plan);
tas_status scenario_budget(const scenario_plan *plan);
tas_status scenario_tracking(const scenario_plan *plan);

static inline bool scenario_wants(const scenario_plan *plan, const char *name) {
    return strstr(name, plan->only) != NULL;
}

static inline size_t scenario_frames(const scenario_plan *plan, size_t frames) {
    return plan->max_frames < frames ? plan->max_frames : frames;
}

/* A run with few frames is a smoke test, and gets small states too. */
static inline size_t scenario_size(const scenario_plan *plan, size_t size) {
    return plan->max_frames < 100 ? size / 64 : size;
}

enum {
    SIDE_FIGURES = 10
};

/* One side of a comparison. Its pass sets the figures that it has, which start at zero. */
typedef struct side {
    tas_status (*pass)(void *user, double *figures);
    void *user;
    double figures[SIDE_FIGURES]; /* the result */
} side;

/* Runs the sides' passes in turns, and takes each figure's median. Passes are summed up whole,
 * since a timeline that watches the clock need not put its spikes on the same frames twice. */
tas_status scenario_compare(side *sides, size_t side_count, size_t passes);

#endif
