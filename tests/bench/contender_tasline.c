/* The library, through its public API. */
#include "contender.h"
#include "failure.h"

#include <stdlib.h>
#include <tasline/history.h>

typedef struct library {
    contender base;
    const reference *truth;
    tas_state *state;
    tas_history *history;
} library;

/* The default budget, plus room for every change should none of it compress. */
static size_t budget_for_every_frame(const reference *truth) {
    uint64_t budget =
        ((uint64_t)64 << 20) + 4 * (uint64_t)truth->game->max_size + 2 * truth->changed_bytes;
    return budget < SIZE_MAX / 2 ? (size_t)budget : SIZE_MAX / 2;
}

static void detach(library *keeper) {
    tas_history_destroy(keeper->history);
    tas_state_destroy(keeper->state);
    keeper->history = NULL;
    keeper->state = NULL;
}

static tas_status start(contender *self, size_t window) {
    library *keeper = (library *)self;
    workload *game = keeper->truth->game;
    detach(keeper);
    tas_status status = tas_state_create(NULL, &keeper->state);
    if (status == TAS_OK) {
        status = game->add_blocks(game, keeper->state);
    }
    if (status != TAS_OK) {
        return status;
    }
    tas_history_desc desc = {
        .state = keeper->state,
        .budget = budget_for_every_frame(keeper->truth),
        .window = (uint32_t)window,
    };
    return tas_history_create(&desc, &keeper->history);
}

static tas_status capture(contender *self, size_t frame, uint64_t *hash) {
    tas_history *history = ((library *)self)->history;
    return hash ? tas_history_capture_hashed(history, (tas_frame)frame, hash)
                : tas_history_capture(history, (tas_frame)frame);
}

static tas_status restore(contender *self, size_t frame, bool keep_later) {
    (void)keep_later;
    tas_frame got = TAS_NO_FRAME;
    tas_status status = tas_history_restore(((library *)self)->history, (tas_frame)frame, &got);
    if (status == TAS_OK && got != (tas_frame)frame) {
        return bench_fail("frame %zu was not kept", frame);
    }
    return status;
}

/* Working memory is read as play leaves it, recent frames included; sealed bytes after compacting.
 */
static tas_status memory(contender *self, footprint *out) {
    const library *keeper = (library *)self;
    tas_history_stats stats = {0};
    tas_history_get_stats(keeper->history, &stats);
    out->working_bytes = tas_history_memory(keeper->history) - stats.sealed_bytes;
    tas_status status = tas_history_compact(keeper->history);
    if (status != TAS_OK) {
        return status;
    }
    tas_history_get_stats(keeper->history, &stats);
    size_t frames = keeper->truth->game->frames;
    if (stats.frames != (int64_t)frames || stats.sealed_frames == 0) {
        return bench_fail("of %zu frames, the history holds %zu and has sealed %zu", frames,
                          (size_t)stats.frames, (size_t)stats.sealed_frames);
    }
    out->sealed_per_frame = (double)stats.sealed_bytes / (double)stats.sealed_frames;
    return TAS_OK;
}

static void destroy(contender *self) {
    detach((library *)self);
    free(self);
}

contender *contender_tasline(const reference *truth) {
    library *keeper = bench_allocate(1, sizeof *keeper);
    keeper->base = (contender){start, capture, restore, memory, destroy};
    keeper->truth = truth;
    return &keeper->base;
}
