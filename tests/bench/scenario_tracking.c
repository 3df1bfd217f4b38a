/* A large world in which a few pages are written each frame. The writes are timed too, so that page
 * faults and hints count. */
#include "failure.h"
#include "random.h"
#include "scenario.h"
#include "table.h"
#include "targets.h"
#include "timing.h"

#include <math.h>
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
    size_t frames;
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

static tas_status capture_frames(world *game, size_t count, double *mean) {
    double began = timing_now();
    for (size_t i = 0; i < count; i++) {
        uint64_t hash;
        write_pages(game);
        BENCH_TRY(game->hashed ? tas_history_capture_hashed(game->history, game->frame++, &hash)
                               : tas_history_capture(game->history, game->frame++));
    }
    *mean = (timing_now() - began) / (double)count;
    return TAS_OK;
}

static uint8_t *make_pages(size_t size) {
    return memset(bench_or_exit(aligned_alloc(PAGE, size)), 1, size);
}

/* Every copy costs the same, so a few stand for all. */
static tas_status copy_pass(void *user, double *mean) {
    world *game = user;
    double began = timing_now();
    for (size_t i = 0; i < COPIED_FRAMES; i++) {
        write_pages(game);
        memcpy(game->copy, game->bytes, game->size);
    }
    *mean = (timing_now() - began) / COPIED_FRAMES;
    return TAS_OK;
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
    BENCH_TRY(capture_frames(game, 1, &first));
    return tas_state_tracking(game->state, "world", &game->tracking);
}

static void close_world(world *game) {
    tas_history_destroy(game->history);
    tas_state_destroy(game->state);
    free(game->bytes);
    free(game->copy);
}

static tas_status capture_pass(void *user, double *mean) {
    world game = *(world *)user;
    tas_status status = open_world(&game);
    status = status == TAS_OK ? capture_frames(&game, game.frames, mean) : status;
    close_world(&game);
    return status;
}

static const table costs = {
    "A frame in which 64 pages are written, in microseconds",
    "tracking | 64 MiB: a copy | capture + hash | with a window | 32 MiB: capture | 320 MiB"};

static tas_status compare(const scenario_plan *plan, const char *name, tas_tracking tracking) {
    if (!scenario_wants(plan, name)) {
        return TAS_OK;
    }
    size_t size = scenario_size(plan, 64 << 20);
    size_t frames = scenario_frames(plan, FRAMES);
    world worlds[] = {
        {.size = size, .bytes = make_pages(size), .copy = make_pages(size)},
        {.size = size, .frames = frames, .tracking = tracking, .hashed = true},
        {.size = size, .frames = frames, .tracking = tracking, .hashed = true, .window = 8},
        {.size = size / 2, .frames = frames, .tracking = tracking},
        {.size = size * 5, .frames = frames, .tracking = tracking},
    };
    side sides[TAS_COUNT(worlds)];
    for (size_t i = 0; i < TAS_COUNT(sides); i++) {
        sides[i] = (side){.pass = i == 0 ? copy_pass : capture_pass, .user = &worlds[i]};
    }
    tas_status status = scenario_compare(sides, TAS_COUNT(sides), plan->passes);
    close_world(&worlds[0]);
    BENCH_TRY(status);
    double means[TAS_COUNT(sides)];
    for (size_t i = 0; i < TAS_COUNT(sides); i++) {
        means[i] = sides[i].figures[0];
    }
    table_add(&costs, name, means, TAS_COUNT(means));
    targets_note(TARGET_TRACKING, name, means[0] / fmax(means[1], means[2]));
    targets_note(TARGET_TRACKING_SCALE, name, means[4] / means[3]);
    return TAS_OK;
}

tas_status scenario_tracking(const scenario_plan *plan) {
    BENCH_TRY(compare(plan, "hints", TAS_TRACK_HINTS));
    world probe = {.size = (size_t)PAGE * PAGES_PER_FRAME, .tracking = TAS_TRACK_PAGES};
    tas_status status = open_world(&probe);
    close_world(&probe);
    BENCH_TRY(status);
    if (probe.tracking != TAS_TRACK_PAGES) {
        printf("\nLeft out, since the kernel refused: write tracking.\n");
        return TAS_OK;
    }
    return compare(plan, "the kernel", TAS_TRACK_PAGES);
}
