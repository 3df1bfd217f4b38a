/* A timeline at default options: recording, then a held rewind, then random seeks. */
#include "failure.h"
#include "random.h"
#include "scenario.h"
#include "session.h"
#include "table.h"
#include "targets.h"

#include <math.h>

enum {
    MAX_STEPS_BACK = 600,
    SEEKS = 24,
    SIZE_SAMPLES = 8
};

/* A side's figures. */
enum {
    STEP,
    RECORD,
    RECORD_TIDYING,
    MEMORY,
    CACHED,
    BACK,
    BACK_WORST,
    BACK_TIDYING,
    SEEK,
    SEEK_WORST
};

static const table recording = {
    "Recording on a timeline: microseconds beside the step, and all memory at the end",
    "recording | the step | added | deferred | all work | % of frames cached | memory, KB | "
    "runs, KB"};
static const table rewinding = {
    "A step of a timeline's held rewind, in microseconds",
    "held rewind | runs | mean | worst | deferred | its worst | all work"};
static const table seeking = {
    "A timeline's random seek beside zstd keyframes in the same memory, in microseconds",
    "timeline seek | mean | worst | a keyframe every | their mean | their worst"};

typedef struct trial {
    const reference *truth;
    bool defers;
    size_t spacing; /* of the baseline's keyframes */
} trial;

/* The held rewind ends here, and seeks stay before it, away from what the rewind has cached. */
static size_t rewound_to(const workload *game) {
    return game->frames > 2 * MAX_STEPS_BACK ? game->frames - MAX_STEPS_BACK : game->frames / 2;
}

static void count_seek(double *figures, double time) {
    figures[SEEK] += time / SEEKS;
    figures[SEEK_WORST] = fmax(figures[SEEK_WORST], time);
}

static tas_status play(session *run, const reference *truth, double *figures) {
    size_t last = run->game->frames - 1;
    BENCH_TRY(session_open(run));
    BENCH_TRY(session_record(run, last, &figures[RECORD]));
    tas_history_stats stats;
    tas_timeline_get_stats(run->timeline, &stats);
    figures[STEP] = run->stepping / (double)last;
    figures[RECORD_TIDYING] = run->tidying / (double)last;
    figures[MEMORY] = (double)session_memory(run);
    figures[CACHED] = 100 * (double)stats.frames / (double)run->game->frames;

    size_t end = rewound_to(run->game);
    double time;
    run->tidying = 0;
    for (size_t frame = last; frame-- > end;) {
        BENCH_TRY(session_seek(run, frame, &time));
        figures[BACK] += time / (double)(last - end);
        figures[BACK_WORST] = fmax(figures[BACK_WORST], time);
    }
    figures[BACK_TIDYING] = run->tidying / (double)(last - end);
    BENCH_TRY(reference_check(truth, end));

    uint64_t seed = 1;
    for (size_t i = 0; i < SEEKS; i++) {
        size_t frame = bench_random(&seed, end);
        BENCH_TRY(session_seek(run, frame, &time));
        BENCH_TRY(reference_check(truth, frame));
        count_seek(figures, time);
    }
    return TAS_OK;
}

static tas_status timeline_pass(void *user, double *figures) {
    const trial *options = user;
    session run = {.game = options->truth->game, .defers = options->defers};
    tas_status status = play(&run, options->truth, figures);
    session_close(&run);
    return status;
}

static tas_status seek_by_keyframes(const trial *options, contender *keeper, double *figures) {
    workload *game = options->truth->game;
    size_t spacing = options->spacing;
    for (size_t frame = 0; frame < rewound_to(game); frame++) {
        game->advance(game, frame);
        BENCH_TRY(frame % spacing == 0 ? keeper->capture(keeper, frame / spacing) : TAS_OK);
    }
    uint64_t seed = 1;
    for (size_t i = 0; i < SEEKS; i++) {
        size_t goal = bench_random(&seed, rewound_to(game));
        double began = timing_now();
        BENCH_TRY(keeper->restore(keeper, goal / spacing));
        for (size_t frame = goal - goal % spacing; frame < goal; frame++) {
            session_step(game, frame + 1);
        }
        count_seek(figures, timing_now() - began);
        BENCH_TRY(reference_check(options->truth, goal));
    }
    return TAS_OK;
}

/* The usual greenzone: whole states under zstd, evenly spaced, and steps from the nearest. */
static tas_status keyframe_pass(void *user, double *figures) {
    const trial *options = user;
    contender *keeper = contender_zstd(options->truth);
    tas_status status = seek_by_keyframes(options, keeper, figures);
    keeper->destroy(keeper);
    return status;
}

/* How far apart keyframes must lie to fit in `memory`. They pay for no buffers. */
static tas_status fit_keyframes(const reference *truth, double memory, size_t *spacing) {
    workload *game = truth->game;
    contender *keeper = contender_zstd(truth);
    size_t samples = 0;
    footprint held = {0};
    tas_status status = TAS_OK;
    for (size_t frame = 0; status == TAS_OK && frame < game->frames; frame++) {
        game->advance(game, frame);
        if (frame % (game->frames / SIZE_SAMPLES) == 0) {
            status = keeper->capture(keeper, samples++);
        }
    }
    status = status == TAS_OK ? keeper->memory(keeper, &held) : status;
    keeper->destroy(keeper);
    double frames = (double)game->frames;
    double keyframe = held.per_frame * frames / (double)samples;
    *spacing = (size_t)(keyframe * frames / memory) + 1;
    return status;
}

tas_status scenario_timeline(const scenario_plan *plan, const reference *truth) {
    const bool only_runs[CONTENDER_COUNT] = {[CONTENDER_RUNS] = true};
    contest_result results[CONTENDER_COUNT];
    BENCH_TRY(contest_run(truth, only_runs, plan->passes, results));
    const contest_result *runs = &results[CONTENDER_RUNS];

    trial trials[] = {{.truth = truth}, {.truth = truth, .defers = true}, {.truth = truth}};
    side sides[] = {
        {timeline_pass, &trials[0], {0}},
        {timeline_pass, &trials[1], {0}},
        {keyframe_pass, &trials[2], {0}},
    };
    const double *ours = sides[0].figures;
    const double *deferred = sides[1].figures;
    const double *keyframes = sides[2].figures;
    BENCH_TRY(scenario_compare(sides, 2, plan->passes));
    BENCH_TRY(fit_keyframes(truth, ours[MEMORY], &trials[2].spacing));
    BENCH_TRY(scenario_compare(&sides[2], 1, plan->passes));

    const workload *game = truth->game;
    TABLE_ADD(&recording, game->name, ours[STEP], ours[RECORD], deferred[RECORD],
              deferred[RECORD] + deferred[RECORD_TIDYING], ours[CACHED], ours[MEMORY] / 1000,
              runs->memory.total / 1000);
    TABLE_ADD(&rewinding, game->name, runs->step_back.mean, ours[BACK], ours[BACK_WORST],
              deferred[BACK], deferred[BACK_WORST], deferred[BACK] + deferred[BACK_TIDYING]);
    TABLE_ADD(&seeking, game->name, ours[SEEK], ours[SEEK_WORST], (double)trials[2].spacing,
              keyframes[SEEK], keyframes[SEEK_WORST]);
    if (game->is_heap) {
        targets_note(TARGET_PHYSICS_RECORD, game->name, ours[RECORD] / ours[STEP]);
        targets_note(TARGET_PHYSICS_REWIND, game->name, ours[BACK_WORST] / ours[STEP]);
    }
    if (game->is_trace && game->frames == ONE_MINUTE) {
        targets_note(TARGET_MEMORY_TIMELINE, game->name, ours[MEMORY] / runs->memory.total);
    }
    return TAS_OK;
}
