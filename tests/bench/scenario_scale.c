/* Whether cost stays flat as a session gets long, and whether the extremes stay inside a budget. */
#include "failure.h"
#include "random.h"
#include "ratio.h"
#include "scenario.h"
#include "timing.h"

#include <stdio.h>
#include <stdlib.h>
#include <tasline/timeline.h>
#include <xxhash.h>

enum {
    WRITES_PER_FRAME = 64,
    SHORT_SESSION = 20000,
    SEEKS = 8
};

/* Some bytes count up in every frame, and others are written anywhere. */
typedef struct world {
    uint8_t *bytes;
    size_t size;
    size_t scattered_writes;
    tas_state *state;
    tas_timeline *timeline;
} world;

static tas_status step(void *user, const void *input, tas_step *frame) {
    world *game = user;
    uint64_t seed = (uint64_t)tas_step_frame(frame) << 8 | *(const uint8_t *)input;
    for (size_t i = 0; i < WRITES_PER_FRAME; i++) {
        size_t at = i < game->scattered_writes ? bench_random(&seed, game->size) : i * 12;
        game->bytes[at] = (uint8_t)(game->bytes[at] + 1 + i % 3);
    }
    return TAS_OK;
}

static tas_status open_world(world *game, size_t budget) {
    uint64_t seed = 1;
    game->bytes = bench_allocate(game->size, 1);
    for (size_t at = 0; at < game->size; at += 16) {
        game->bytes[at] = (uint8_t)bench_random(&seed, 16);
    }
    tas_block_desc block = {.name = "world", .data = game->bytes, .size = game->size};
    BENCH_TRY(tas_state_create(NULL, &game->state));
    BENCH_TRY(tas_state_add(game->state, &block));
    tas_timeline_desc desc = {
        .state = game->state, .step = step, .user = game, .input_size = 1, .budget = budget};
    return tas_timeline_create(&desc, &game->timeline);
}

static void close_world(world *game) {
    tas_timeline_destroy(game->timeline);
    tas_state_destroy(game->state);
    free(game->bytes);
}

static tas_status record(world *game, size_t frames) {
    for (size_t frame = 0; frame < frames; frame++) {
        uint8_t input = (uint8_t)(tas_timeline_frame(game->timeline) / 20);
        BENCH_TRY(tas_timeline_record(game->timeline, &input));
    }
    return TAS_OK;
}

/* Times the last `count` frames of a session of `*user`. */
static tas_status session_pass(void *user, double *samples, size_t count) {
    world game = {.size = 64 << 10, .scattered_writes = 4};
    tas_status status = open_world(&game, 0);
    status = status == TAS_OK ? record(&game, *(size_t *)user - count) : status;
    for (size_t i = 0; status == TAS_OK && i < count; i++) {
        double began = timing_now();
        status = record(&game, 1);
        samples[i] = timing_now() - began;
    }
    close_world(&game);
    return status;
}

static tas_status compare_sessions(const scenario_plan *plan) {
    size_t frames = plan->max_frames < SHORT_SESSION ? plan->max_frames : SHORT_SESSION;
    size_t lengths[] = {10 * frames, frames};
    side sides[] = {{session_pass, &lengths[0], 0}, {session_pass, &lengths[1], 0}};
    BENCH_TRY(scenario_compare(sides, TAS_COUNT(sides), frames / 2, plan->passes));
    printf("  recording a frame at the end of %zu frames / of %zu\n", lengths[0], lengths[1]);
    print_quotient("64 KiB", sides[0].mean, sides[1].mean, AT_MOST, 1.2);
    return TAS_OK;
}

static size_t memory_of(const world *game, size_t *budget) {
    tas_history_stats stats;
    tas_timeline_get_stats(game->timeline, &stats);
    *budget = stats.budget;
    return stats.sealed_bytes + stats.recent_bytes + stats.working_bytes + stats.zstd_bytes;
}

/* Plays through, then seeks to frames all along and compares each with what was played. */
static tas_status play_and_revisit(world *game, size_t frames) {
    uint64_t digests[SEEKS];
    size_t budget = 0;
    size_t peak = 0;
    for (size_t i = 0; i < SEEKS; i++) {
        for (size_t frame = 0; frame < frames / SEEKS; frame++) {
            BENCH_TRY(record(game, 1));
            size_t memory = frame % 61 == 0 ? memory_of(game, &budget) : 0;
            peak = memory > peak ? memory : peak;
        }
        digests[i] = XXH3_64bits(game->bytes, game->size);
    }
    double slowest = 0;
    for (size_t turn = 0; turn < SEEKS; turn++) {
        size_t i = turn * 3 % SEEKS;
        double began = timing_now();
        BENCH_TRY(tas_timeline_seek(game->timeline, (tas_frame)((i + 1) * (frames / SEEKS))));
        double took = timing_now() - began;
        slowest = took > slowest ? took : slowest;
        if (XXH3_64bits(game->bytes, game->size) != digests[i]) {
            return bench_fail("a seek in a state of %zu bytes went wrong", game->size);
        }
    }
    printf("    %zu KiB for %zu frames: at most %.1f of %.1f MiB; slowest seek %.0f ms\n",
           game->size >> 10, frames, (double)peak / (1 << 20), (double)budget / (1 << 20),
           slowest / 1000);
    return peak <= budget ? TAS_OK : bench_fail("the history passed its budget");
}

static tas_status run_extreme(world game, size_t frames, size_t max_frames) {
    tas_status status = open_world(&game, 0);
    if (status == TAS_OK) {
        status = play_and_revisit(&game, frames < max_frames ? frames : max_frames);
    }
    close_world(&game);
    return status;
}

tas_status scenario_scale(const scenario_plan *plan) {
    BENCH_TRY(compare_sessions(plan));
    printf("  the extremes, on a timeline with the default budget\n");
    world small = {.size = 5 << 10, .scattered_writes = 4};
    world huge = {.size = scenario_size(plan, 256 << 20), .scattered_writes = WRITES_PER_FRAME};
    BENCH_TRY(run_extreme(small, 10000000, plan->max_frames));
    return run_extreme(huge, 1200, plan->max_frames);
}
