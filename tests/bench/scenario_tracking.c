/* A large world in which a few pages are written each frame. The writes are timed too, so that page
 * faults and hints count. */
#include "failure.h"
#include "measure.h"
#include "random.h"
#include "ratio.h"
#include "scenario.h"
#include "timing.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tasline/history.h>

enum {
    PAGE = 4096,
    PAGES_PER_FRAME = 64,
    WRITE_SIZE = 32,
    FRAMES = 9000, /* enough to seal segments and to pack a keyframe */
    COPIED_FRAMES = 20
};

typedef struct world {
    uint8_t *bytes;
    uint8_t *copy; /* the baseline's */
    size_t size;
    tas_tracking tracking;
    uint32_t window;
    bool hashed;
    tas_state *state;
    tas_history *history;
    tas_frame frame;
    uint64_t seed;
} world;

static void write_pages(world *game) {
    for (size_t i = 0; i < PAGES_PER_FRAME; i++) {
        uint8_t *place = game->bytes + (size_t)bench_random(&game->seed, game->size / PAGE) * PAGE;
        place += (size_t)bench_random(&game->seed, PAGE / WRITE_SIZE) * WRITE_SIZE;
        for (size_t byte = 0; byte < WRITE_SIZE; byte += 4) {
            place[byte]++;
        }
        if (game->tracking == TAS_TRACK_HINTS) {
            tas_state_hint(game->state, place, WRITE_SIZE);
        }
    }
}

static tas_status capture_frames(world *game, double *samples, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint64_t hash;
        double began = timing_now();
        write_pages(game);
        BENCH_TRY(game->hashed ? tas_history_capture_hashed(game->history, game->frame++, &hash)
                               : tas_history_capture(game->history, game->frame++));
        samples[i] = timing_now() - began;
    }
    return TAS_OK;
}

/* Every copy costs the same, so a few stand for all. */
static tas_status copy_pass(void *user, double *samples, size_t count) {
    world *game = user;
    for (size_t i = 0; i < count && i < COPIED_FRAMES; i++) {
        double began = timing_now();
        write_pages(game);
        memcpy(game->copy, game->bytes, game->size);
        samples[i] = timing_now() - began;
    }
    for (size_t i = COPIED_FRAMES; i < count; i++) {
        samples[i] = samples[i % COPIED_FRAMES];
    }
    return TAS_OK;
}

static uint8_t *make_pages(size_t size) {
    uint8_t *bytes = aligned_alloc(PAGE, size);
    if (!bytes) {
        abort();
    }
    return memset(bytes, 1, size);
}

static tas_status open_world(world *game) {
    game->bytes = make_pages(game->size);
    tas_block_desc block = {
        .name = "world", .data = game->bytes, .size = game->size, .tracking = game->tracking};
    BENCH_TRY(tas_state_create(NULL, &game->state));
    BENCH_TRY(tas_state_add(game->state, &block));
    tas_history_desc desc = {.state = game->state, .window = game->window};
    BENCH_TRY(tas_history_create(&desc, &game->history));
    double first;
    BENCH_TRY(capture_frames(game, &first, 1));
    return tas_state_tracking(game->state, "world", &game->tracking);
}

static void close_world(world *game) {
    tas_history_destroy(game->history);
    tas_state_destroy(game->state);
    free(game->bytes);
    free(game->copy);
}

static tas_status capture_pass(void *user, double *samples, size_t count) {
    world game = *(world *)user;
    tas_status status = open_world(&game);
    status = status == TAS_OK ? capture_frames(&game, samples, count) : status;
    close_world(&game);
    return status;
}

static tas_status compare(const scenario_plan *plan, const char *name, side sides[2], bound kind,
                          double limit) {
    size_t frames = plan->max_frames < FRAMES ? plan->max_frames : FRAMES;
    BENCH_TRY(scenario_compare(sides, 2, frames, plan->passes));
    print_quotient(name, sides[0].mean, sides[1].mean, kind, limit);
    return TAS_OK;
}

static tas_status against_a_copy(const scenario_plan *plan, const char *name, tas_tracking tracking,
                                 uint32_t window) {
    size_t size = scenario_size(plan, 64 << 20);
    world game = {.size = size, .tracking = tracking, .window = window, .hashed = true};
    world baseline = {.bytes = make_pages(size), .copy = make_pages(size), .size = size};
    side sides[] = {{copy_pass, &baseline, 0}, {capture_pass, &game, 0}};
    tas_status status = compare(plan, name, sides, AT_LEAST, 30);
    close_world(&baseline);
    return status;
}

static tas_status measure_tracking(const scenario_plan *plan, tas_tracking tracking) {
    printf("    64 MiB: a copy / capture + hash\n");
    BENCH_TRY(against_a_copy(plan, "every frame", tracking, 0));
    BENCH_TRY(against_a_copy(plan, "a window", tracking, ROLLBACK_FRAMES));
    printf("    a capture: ten times the size / 32 MiB\n");
    world large = {.size = scenario_size(plan, 320 << 20), .tracking = tracking};
    world small = {.size = large.size / 10, .tracking = tracking};
    side sides[] = {{capture_pass, &large, 0}, {capture_pass, &small, 0}};
    return compare(plan, "every frame", sides, AT_MOST, 3);
}

tas_status scenario_tracking(const scenario_plan *plan) {
    printf("  64 pages written a frame, with hints\n");
    BENCH_TRY(measure_tracking(plan, TAS_TRACK_HINTS));

    printf("  64 pages written a frame, tracked by the kernel\n");
    world probe = {.size = (size_t)PAGE * PAGES_PER_FRAME, .tracking = TAS_TRACK_PAGES};
    tas_status status = open_world(&probe);
    close_world(&probe);
    if (status != TAS_OK || probe.tracking == TAS_TRACK_PAGES) {
        return status == TAS_OK ? measure_tracking(plan, TAS_TRACK_PAGES) : status;
    }
    printf("    Left out: the kernel refused\n");
    return TAS_OK;
}
