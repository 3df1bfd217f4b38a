/* A workload on a timeline. Its step takes as long as the real game's, since a timeline may weigh
 * that against a capture. */
#ifndef BENCH_SESSION_H
#define BENCH_SESSION_H

#include "workload.h"

#include <tasline/timeline.h>

typedef struct session {
    workload *game;
    uint32_t hash_interval;
    bool defers; /* does the deferred work after each call */

    tas_state *state;
    tas_timeline *timeline;
    size_t allocated;
    /* Running totals of time. */
    double stepping;
    double tidying;
} session;

/* Starts at frame 0, given the first three members. Close it even after a failure. */
tas_status session_open(session *run);
void session_close(session *run);

/* Records so many frames. `added` is the time that the mean frame took beyond its step and the
 * deferred work. */
tas_status session_record(session *run, size_t frames, double *added);

/* `time` includes the steps that it takes, and not the deferred work. */
tas_status session_seek(session *run, size_t frame, double *time);

/* All that the library holds: the history with zstd's contexts, the origin and the movie. */
size_t session_memory(const session *run);

/* Advances the game in no less than its `step_cost`, and returns how long that took. */
double session_step(workload *game, size_t frame);

#endif
