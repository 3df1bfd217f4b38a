/* Whether a frame's cost stays flat as a session grows long and its budget fills. */
#include "failure.h"
#include "random.h"
#include "scenario.h"
#include "table.h"
#include "targets.h"

#include <math.h>
#include <stdlib.h>
#include <tasline/timeline.h>

enum {
    TENTHS = 10,
    MAX_TIMED_SINGLY = 20000
};

/* A side's figures. */
enum {
    SECOND_TENTH,
    LAST_TENTH,
    WORST_FRAME,
    WORST_SEEK,
    PEAK,
    BUDGET
};

typedef enum driver {
    RECORDING,
    SEEKING, /* through a movie that has not been played */
    CAPTURING
} driver;

typedef struct marathon {
    const char *name;
    driver by;
    size_t size;
    size_t frames;
    size_t budget;
} marathon;

static const marathon marathons[] = {
    {"seeking through 10 million frames", SEEKING, 2048, 10000000, 0},
    {"recording 10 million frames", RECORDING, 2048, 10000000, 0},
    {"recording a million in 1 MiB", RECORDING, 2048, 1000000, 1 << 20},
    {"a bare history of 2 million in 4 MiB", CAPTURING, 2048, 2000000, 4 << 20},
    {"1,200 frames of a 256 MiB state", RECORDING, 256 << 20, 1200, 0},
};

static const table sessions = {
    "Long sessions: microseconds a frame, step included, and megabytes",
    "session | second tenth | last tenth | worst frame after | worst seek | peak, MB | budget, MB"};

/* The state is a seed, and bytes of which each frame bumps one. */
typedef struct world {
    marathon kind;
    uint64_t *bytes;
    tas_frame frame;
    tas_state *state;
    tas_timeline *timeline;
    tas_history *history;
} world;

static tas_status step(void *user, const void *input, tas_step *frame) {
    (void)input, (void)frame;
    world *game = user;
    size_t at = bench_random(game->bytes, game->kind.size - sizeof(uint64_t));
    ((uint8_t *)(game->bytes + 1))[at]++;
    return TAS_OK;
}

static tas_status open_world(world *game) {
    const marathon *kind = &game->kind;
    game->bytes = bench_allocate(kind->size, 1);
    tas_block_desc block = {.name = "world", .data = game->bytes, .size = kind->size};
    BENCH_TRY(tas_state_create(NULL, &game->state));
    BENCH_TRY(tas_state_add(game->state, &block));
    if (kind->by == CAPTURING) {
        tas_history_desc desc = {.state = game->state, .budget = kind->budget};
        return tas_history_create(&desc, &game->history);
    }
    tas_timeline_desc desc = {
        .state = game->state, .step = step, .user = game, .input_size = 1, .budget = kind->budget};
    BENCH_TRY(tas_timeline_create(&desc, &game->timeline));
    tas_movie *movie = tas_timeline_movie(game->timeline);
    return kind->by == SEEKING ? tas_movie_insert(movie, 0, (tas_frame)kind->frames, NULL) : TAS_OK;
}

static tas_status play(world *game, driver by, size_t frames, double *time) {
    double began = timing_now();
    if (by == SEEKING) {
        bool arrived;
        BENCH_TRY(tas_timeline_seek_slice(game->timeline, (tas_frame)game->kind.frames,
                                          (int64_t)frames, &arrived));
    }
    for (size_t i = 0; by == RECORDING && i < frames; i++) {
        BENCH_TRY(tas_timeline_record(game->timeline, ""));
    }
    for (size_t i = 0; by == CAPTURING && i < frames; i++) {
        step(game, NULL, NULL);
        BENCH_TRY(tas_history_capture(game->history, game->frame++));
    }
    *time = (timing_now() - began) / (double)frames;
    return TAS_OK;
}

static tas_status check_memory(const world *game, double *figures) {
    tas_history_stats stats;
    if (game->history) {
        tas_history_get_stats(game->history, &stats);
    } else {
        tas_timeline_get_stats(game->timeline, &stats);
    }
    size_t held = stats.sealed_bytes + stats.recent_bytes + stats.working_bytes + stats.zstd_bytes;
    figures[PEAK] = fmax(figures[PEAK], (double)held / 1e6);
    figures[BUDGET] = (double)stats.budget / 1e6;
    return held <= stats.budget ? TAS_OK : bench_fail("%s: over budget", game->kind.name);
}

static tas_status run_marathon(world *game, double *figures) {
    const marathon *kind = &game->kind;
    size_t tenth = kind->frames / TENTHS;
    uint64_t digests[TENTHS];
    double time;
    BENCH_TRY(open_world(game));
    for (size_t i = 0; i < TENTHS; i++) {
        BENCH_TRY(play(game, kind->by, tenth, &figures[i == 1 ? SECOND_TENTH : LAST_TENTH]));
        BENCH_TRY(check_memory(game, figures));
        digests[i] = XXH3_64bits(game->bytes, kind->size);
    }
    for (size_t i = 0; i < tenth && i < MAX_TIMED_SINGLY; i++) {
        BENCH_TRY(play(game, game->history ? CAPTURING : RECORDING, 1, &time));
        figures[WORST_FRAME] = fmax(figures[WORST_FRAME], time);
    }
    figures[WORST_SEEK] = NAN;
    for (size_t turn = 0; game->timeline && turn < TENTHS; turn++) {
        size_t i = turn * 3 % TENTHS;
        double began = timing_now();
        BENCH_TRY(tas_timeline_seek(game->timeline, (tas_frame)((i + 1) * tenth)));
        figures[WORST_SEEK] = fmax(figures[WORST_SEEK], timing_now() - began);
        if (XXH3_64bits(game->bytes, kind->size) != digests[i]) {
            return bench_fail("%s: a seek reached another state", kind->name);
        }
    }
    return check_memory(game, figures);
}

static tas_status marathon_pass(void *user, double *figures) {
    world game = {.kind = *(marathon *)user};
    tas_status status = run_marathon(&game, figures);
    tas_timeline_destroy(game.timeline);
    tas_history_destroy(game.history);
    tas_state_destroy(game.state);
    free(game.bytes);
    return status;
}

tas_status scenario_budget(const scenario_plan *plan) {
    for (size_t i = 0; i < TAS_COUNT(marathons); i++) {
        marathon kind = marathons[i];
        kind.size = scenario_size(plan, kind.size);
        kind.frames = scenario_frames(plan, kind.frames);
        side run = {marathon_pass, &kind, {0}};
        if (scenario_wants(plan, kind.name)) {
            BENCH_TRY(scenario_compare(&run, 1, plan->passes));
            table_add(&sessions, kind.name, run.figures, BUDGET + 1);
            targets_note(TARGET_FULL_BUDGET, kind.name,
                         run.figures[LAST_TENTH] / run.figures[SECOND_TENTH]);
        }
    }
    return TAS_OK;
}
