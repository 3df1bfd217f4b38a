#include "session.h"

#include "deferred.h"
#include "failure.h"
#include "timing.h"

#include <stdlib.h>

double session_step(workload *game, size_t frame) {
    double began = timing_now();
    game->advance(game, frame);
    double taken;
    do {
        taken = timing_now() - began;
    } while (taken < game->step_cost);
    return taken;
}

static tas_status step(void *user, const void *input, tas_step *frame) {
    (void)input;
    session *run = user;
    run->stepping += session_step(run->game, (size_t)tas_step_frame(frame) + 1);
    return TAS_OK;
}

static void *resize(void *user, void *memory, size_t old_size, size_t new_size) {
    session *run = user;
    run->allocated = run->allocated - old_size + new_size;
    if (new_size == 0) {
        free(memory);
        return NULL;
    }
    return bench_resize(memory, new_size);
}

tas_status session_open(session *run) {
    run->game->advance(run->game, 0);
    tas_allocator counting = {.resize = resize, .user = run};
    BENCH_TRY(tas_state_create(&(tas_state_desc){.allocator = &counting}, &run->state));
    BENCH_TRY(run->game->add_blocks(run->game, run->state));
    tas_timeline_desc desc = {
        .state = run->state,
        .step = step,
        .user = run,
        .input_size = 1,
        .hash_interval = run->hash_interval,
    };
    return tas_timeline_create(&desc, &run->timeline);
}

void session_close(session *run) {
    tas_timeline_destroy(run->timeline);
    tas_state_destroy(run->state);
}

static tas_status use_slack(session *run) {
    if (run->defers) {
        double began = timing_now();
        BENCH_TRY(deferred_finish(NULL, run->timeline));
        run->tidying += timing_now() - began;
    }
    return TAS_OK;
}

tas_status session_record(session *run, size_t frames, double *added) {
    double total = 0;
    for (size_t frame = 0; frame < frames; frame++) {
        uint8_t input = (uint8_t)(frame / 12);
        double stepped = run->stepping;
        double began = timing_now();
        BENCH_TRY(tas_timeline_record(run->timeline, &input));
        total += timing_now() - began - (run->stepping - stepped);
        BENCH_TRY(use_slack(run));
    }
    *added = total / (double)frames;
    return TAS_OK;
}

tas_status session_seek(session *run, size_t frame, double *time) {
    double began = timing_now();
    BENCH_TRY(tas_timeline_seek(run->timeline, (tas_frame)frame));
    *time = timing_now() - began;
    return use_slack(run);
}

size_t session_memory(const session *run) {
    tas_history_stats stats;
    tas_timeline_get_stats(run->timeline, &stats);
    return run->allocated + stats.zstd_bytes;
}
