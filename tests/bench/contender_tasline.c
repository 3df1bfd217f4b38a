/* The library's history, through its public API. */
#include "contender.h"
#include "deferred.h"
#include "failure.h"

#include <stdlib.h>

typedef struct library {
    contender base;
    const reference *truth;
    bool tidies_at_once; /* inside the timed call */
    tas_state *state;
    tas_history *history;
} library;

/* The default, unless that could not hold every change should none of it compress. */
static size_t budget_for_every_frame(const reference *truth) {
    const uint64_t usual = (uint64_t)64 << 20;
    if (2 * truth->changed_bytes < usual) {
        return 0;
    }
    uint64_t budget = usual + 4 * (uint64_t)truth->game->max_size + 2 * truth->changed_bytes;
    return budget < SIZE_MAX / 2 ? (size_t)budget : SIZE_MAX / 2;
}

static void detach(library *keeper) {
    tas_history_destroy(keeper->history);
    tas_state_destroy(keeper->state);
    keeper->history = NULL;
    keeper->state = NULL;
}

static tas_status start(library *keeper) {
    workload *game = keeper->truth->game;
    detach(keeper);
    BENCH_TRY(tas_state_create(NULL, &keeper->state));
    BENCH_TRY(game->add_blocks(game, keeper->state));
    tas_history_desc desc = {.state = keeper->state,
                             .budget = budget_for_every_frame(keeper->truth)};
    return tas_history_create(&desc, &keeper->history);
}

static tas_status tidy(contender *self) {
    return deferred_finish(((library *)self)->history, NULL);
}

static tas_status capture(contender *self, size_t frame) {
    library *keeper = (library *)self;
    BENCH_TRY(frame == 0 ? start(keeper) : TAS_OK);
    BENCH_TRY(tas_history_capture(keeper->history, (tas_frame)frame));
    return keeper->tidies_at_once ? tidy(self) : TAS_OK;
}

static tas_status restore(contender *self, size_t frame) {
    library *keeper = (library *)self;
    tas_frame got = TAS_NO_FRAME;
    BENCH_TRY(tas_history_restore(keeper->history, (tas_frame)frame, &got));
    if (got != (tas_frame)frame) {
        return bench_fail("frame %zu was not kept", frame);
    }
    return keeper->tidies_at_once ? tidy(self) : TAS_OK;
}

static tas_status memory(contender *self, footprint *out) {
    const library *keeper = (library *)self;
    out->total = (double)tas_history_memory(keeper->history);
    BENCH_TRY(tas_history_compact(keeper->history));
    tas_history_stats stats;
    tas_history_get_stats(keeper->history, &stats);
    size_t frames = keeper->truth->game->frames;
    if (stats.frames != (int64_t)frames || stats.sealed_frames == 0) {
        return bench_fail("of %zu frames, the history holds %zu and has sealed %zu", frames,
                          (size_t)stats.frames, (size_t)stats.sealed_frames);
    }
    out->per_frame = (double)stats.sealed_bytes / (double)stats.sealed_frames;
    return TAS_OK;
}

static void destroy(contender *self) {
    detach((library *)self);
    free(self);
}

contender *contender_tasline(const reference *truth) {
    library *keeper = bench_allocate(1, sizeof *keeper);
    keeper->base = (contender){capture, restore, memory, destroy, NULL};
    keeper->truth = truth;
    return &keeper->base;
}

contender *contender_deferred(const reference *truth) {
    contender *keeper = contender_tasline(truth);
    keeper->use_slack = tidy;
    return keeper;
}

contender *contender_all_work(const reference *truth) {
    contender *keeper = contender_tasline(truth);
    ((library *)keeper)->tidies_at_once = true;
    return keeper;
}
