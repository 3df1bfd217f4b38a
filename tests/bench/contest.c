#include "contest.h"

#include "failure.h"
#include "random.h"

#include <math.h>
#include <stdlib.h>

enum {
    MAX_SEEKS = 200
};

const entrant entrants[CONTENDER_COUNT] = {
    [CONTENDER_ZSTD] = {"zstd", contender_zstd, true},
    [CONTENDER_PREFIX] = {"prefix", contender_prefix, false},
    [CONTENDER_RUNS] = {"runs", contender_runs, true},
    [CONTENDER_TASLINE] = {"tasline", contender_tasline, true},
    [CONTENDER_DEFERRED] = {"deferred", contender_deferred, true},
    [CONTENDER_ALL_WORK] = {"all-work", contender_all_work, false},
};

typedef struct lane {
    const reference *truth;
    contender *keeper; /* null if it was left out */
    size_t steps;      /* the frames after the first */
    size_t seeks;
    /* Times, with a row for each pass. */
    double *captures;
    double *steps_back;
    double *seek_times;
} lane;

static tas_status time_call(contender *keeper, tas_status (*call)(contender *, size_t),
                            size_t frame, double *time) {
    double began = timing_now();
    BENCH_TRY(call(keeper, frame));
    *time = timing_now() - began;
    return keeper->use_slack ? keeper->use_slack(keeper) : TAS_OK;
}

/* Frame 0 is setting up, and is not timed. */
static tas_status record(const lane *run, double *times) {
    workload *game = run->truth->game;
    for (size_t frame = 0; frame <= run->steps; frame++) {
        double untimed;
        game->advance(game, frame);
        BENCH_TRY(time_call(run->keeper, run->keeper->capture, frame,
                            frame ? &times[frame - 1] : &untimed));
    }
    return TAS_OK;
}

/* Checking disturbs the caches, so it has a pass of its own, which also warms the baselines up. */
static tas_status check_pass(const lane *run, footprint *memory) {
    contender *keeper = run->keeper;
    double untimed;
    BENCH_TRY(record(run, run->captures));
    BENCH_TRY(keeper->memory(keeper, memory));
    /* The last frame is live already: leave it first, so that its restore proves something. */
    BENCH_TRY(keeper->restore(keeper, 0));
    for (size_t frame = run->steps + 1; frame-- > 0;) {
        BENCH_TRY(time_call(keeper, keeper->restore, frame, &untimed));
        BENCH_TRY(reference_check(run->truth, frame));
    }
    return TAS_OK;
}

static tas_status timed_pass(const lane *run, size_t pass) {
    contender *keeper = run->keeper;
    BENCH_TRY(record(run, run->captures + pass * run->steps));
    for (size_t frame = run->steps; frame-- > 0;) {
        BENCH_TRY(
            time_call(keeper, keeper->restore, frame, &run->steps_back[pass * run->steps + frame]));
    }
    BENCH_TRY(reference_check(run->truth, 0));
    /* So that no seek gains from what the rewind unpacked. */
    footprint unused;
    BENCH_TRY(keeper->memory(keeper, &unused));
    uint64_t seed = 1;
    size_t frame = 0;
    for (size_t i = 0; i < run->seeks; i++) {
        frame = bench_random(&seed, run->steps + 1);
        BENCH_TRY(
            time_call(keeper, keeper->restore, frame, &run->seek_times[pass * run->seeks + i]));
    }
    return reference_check(run->truth, frame);
}

static lane open_lane(const reference *truth, const entrant *who, size_t passes) {
    lane run = {.truth = truth, .keeper = who->make(truth), .steps = truth->game->frames - 1};
    run.seeks = !who->seeks ? 0 : run.steps < MAX_SEEKS ? run.steps : MAX_SEEKS;
    run.captures = bench_allocate((passes + 1) * run.steps, sizeof(double));
    run.steps_back = bench_allocate((passes + 1) * run.steps, sizeof(double));
    run.seek_times = bench_allocate((passes + 1) * run.steps, sizeof(double));
    return run;
}

static timing summarize(const double *times, size_t passes, size_t count) {
    return passes && count ? timing_summarize(times, passes, count) : (timing){NAN, NAN, NAN, NAN};
}

static void close_lane(lane *run, size_t passes, contest_result *out) {
    out->capture = summarize(run->captures, passes, run->steps);
    out->step_back = summarize(run->steps_back, passes, run->steps);
    out->seek = summarize(run->seek_times, passes, run->seeks);
    if (run->keeper) {
        run->keeper->destroy(run->keeper);
    }
    free(run->captures);
    free(run->steps_back);
    free(run->seek_times);
}

tas_status contest_run(const reference *truth, const bool chosen[CONTENDER_COUNT], size_t passes,
                       contest_result out[CONTENDER_COUNT]) {
    lane lanes[CONTENDER_COUNT];
    for (size_t who = 0; who < CONTENDER_COUNT; who++) {
        lanes[who] = chosen[who] ? open_lane(truth, &entrants[who], passes) : (lane){0};
        out[who].memory = (footprint){NAN, NAN};
    }
    /* Contenders take turns, so that a slow spell of the machine falls on all of them. */
    tas_status status = TAS_OK;
    for (size_t turn = 0; status == TAS_OK && turn < (passes + 1) * CONTENDER_COUNT; turn++) {
        size_t who = turn % CONTENDER_COUNT;
        size_t round = turn / CONTENDER_COUNT;
        if (chosen[who] && (round == 0 ? check_pass(&lanes[who], &out[who].memory)
                                       : timed_pass(&lanes[who], round - 1)) != TAS_OK) {
            status = bench_fail("%s: %s", entrants[who].name, tas_last_error());
        }
    }
    for (size_t who = 0; who < CONTENDER_COUNT; who++) {
        close_lane(&lanes[who], passes, &out[who]);
    }
    return status;
}
