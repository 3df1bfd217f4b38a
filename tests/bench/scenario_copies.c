/* The cost of a frame beside copy + XXH3: where both sides hash every frame, and by the share of a
 * state that changes. */
#include "failure.h"
#include "ring.h"
#include "scenario.h"
#include "session.h"
#include "table.h"
#include "targets.h"

#include <math.h>
#include <stdio.h>

enum {
    MAX_FRAMES = 1200,
    WINDOW = 8
};

/* A side's figures. */
enum {
    ADDED,
    STEP
};

static size_t steps_of(const workload *game) {
    return game->frames > MAX_FRAMES ? MAX_FRAMES : game->frames - 1;
}

static tas_status copies_pass(void *user, double *figures) {
    ring *copies = user;
    workload *game = copies->game;
    size_t steps = steps_of(game);
    game->advance(game, 0);
    for (size_t frame = 1; frame <= steps; frame++) {
        session_step(game, frame);
        figures[ADDED] += ring_save(copies, frame) / (double)steps;
    }
    return TAS_OK;
}

static tas_status timeline_pass(void *user, double *figures) {
    session run = *(session *)user;
    size_t steps = steps_of(run.game);
    tas_status status = session_open(&run);
    status = status == TAS_OK ? session_record(&run, steps, &figures[ADDED]) : status;
    figures[STEP] = run.stepping / (double)steps;
    session_close(&run);
    return status;
}

static tas_status window_pass(void *user, double *figures) {
    workload *game = user;
    size_t steps = steps_of(game);
    tas_history_desc desc = {.window = WINDOW};
    tas_history *history = NULL;
    game->advance(game, 0);
    tas_status status = tas_state_create(NULL, &desc.state);
    status = status == TAS_OK ? game->add_blocks(game, desc.state) : status;
    status = status == TAS_OK ? tas_history_create(&desc, &history) : status;
    for (size_t frame = 0; status == TAS_OK && frame <= steps; frame++) {
        uint64_t hash;
        session_step(game, frame);
        double began = timing_now();
        status = tas_history_capture_hashed(history, (tas_frame)frame, &hash);
        figures[ADDED] += frame ? (timing_now() - began) / (double)steps : 0;
    }
    tas_history_destroy(history);
    tas_state_destroy(desc.state);
    return status;
}

static const table hashing = {"A frame with its hash, in microseconds",
                              "every frame hashed | copies | a history with a window | a timeline"};

tas_status scenario_hashing(const scenario_plan *plan, const reference *truth) {
    workload *game = truth->game;
    ring copies = ring_make(game, WINDOW + 1);
    session every_hash = {.game = game, .hash_interval = 1};
    side sides[] = {
        {copies_pass, &copies, {0}}, {window_pass, game, {0}}, {timeline_pass, &every_hash, {0}}};
    tas_status status = scenario_compare(sides, TAS_COUNT(sides), plan->passes);
    ring_release(&copies);
    BENCH_TRY(status);
    TABLE_ADD(&hashing, game->name, sides[0].figures[ADDED], sides[1].figures[ADDED],
              sides[2].figures[ADDED]);
    if (reference_is_large_sparse_trace(truth)) {
        targets_note(TARGET_WINDOW, game->name, sides[0].figures[ADDED] / sides[1].figures[ADDED]);
    }
    return TAS_OK;
}

static const table shares = {"Recording at default options by the share that changes, in "
                             "microseconds",
                             "state and share | the step | copies | a timeline"};

typedef struct churn {
    size_t kibibytes;
    size_t percent;
    int step_cost; /* or 0 for what the changes take */
} churn;

static const churn churns[] = {
    {1024, 1, 0},  {1024, 3, 0},   {1024, 10, 0},   {1024, 20, 0},    {1024, 32, 0},
    {1024, 35, 0}, {1024, 100, 0}, {64, 3, 0},      {64, 30, 0},      {64, 100, 0},
    {8192, 3, 0},  {8192, 30, 0},  {1024, 3, 1000}, {1024, 30, 1000},
};

static tas_status compare_churn(const scenario_plan *plan, const churn *kind, const char *name) {
    size_t frames = scenario_frames(plan, kind->kibibytes > 1024 ? MAX_FRAMES / 4 : MAX_FRAMES);
    workload *game =
        workload_churn(scenario_size(plan, kind->kibibytes << 10), kind->percent, frames);
    game->step_cost = kind->step_cost;
    /* Two copies stay in the cache, which is the baseline's best case. */
    ring copies = ring_make(game, 2);
    session defaults = {.game = game};
    side sides[] = {{copies_pass, &copies, {0}}, {timeline_pass, &defaults, {0}}};
    tas_status status = scenario_compare(sides, TAS_COUNT(sides), plan->passes);
    ring_release(&copies);
    game->destroy(game);
    BENCH_TRY(status);
    double copying = sides[0].figures[ADDED];
    const double *ours = sides[1].figures;
    TABLE_ADD(&shares, name, ours[STEP], copying, ours[ADDED]);
    targets_note(TARGET_CLIFF, name, ours[ADDED] / fmax(2 * copying, ours[STEP] / 2));
    return TAS_OK;
}

tas_status scenario_cliff(const scenario_plan *plan) {
    for (const churn *kind = churns; kind < churns + TAS_COUNT(churns); kind++) {
        char name[64];
        (void)snprintf(name, sizeof name, "%zu KiB %zu%%%s", kind->kibibytes, kind->percent,
                       kind->step_cost ? " slow" : "");
        BENCH_TRY(scenario_wants(plan, name) ? compare_churn(plan, kind, name) : TAS_OK);
    }
    return TAS_OK;
}
