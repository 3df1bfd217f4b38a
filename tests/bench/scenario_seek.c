/* A random seek in a real game, beside the usual greenzone in the same memory: zstd keyframes,
 * evenly spaced, and re-simulation from the nearest. */
#include "failure.h"
#include "random.h"
#include "ratio.h"
#include "running.h"
#include "scenario.h"
#include "timing.h"

#include "runner/step.h"
#include "state/attach.h"

#include <stdio.h>
#include <stdlib.h>
#include <zstd.h>

enum {
    SEEKS = 100,
    SIZE_SAMPLES = 40
};

typedef struct keyframe {
    uint8_t *packed;
    size_t packed_size;
    size_t size;
} keyframe;

typedef struct race {
    running *game;
    size_t frames;
    size_t spacing;
    keyframe *keyframes;
    trace_state state;
    ZSTD_DCtx *decompressor;
} race;

static tas_status take_keyframe(race *run, size_t frame, keyframe *out) {
    BENCH_TRY(tas_timeline_seek(run->game->timeline, (tas_frame)frame));
    BENCH_TRY(running_dump(run->game, &run->state));
    size_t room = ZSTD_compressBound(run->state.size);
    out->packed = bench_allocate(room, 1);
    out->packed_size = ZSTD_compress(out->packed, room, run->state.bytes, run->state.size, 1);
    out->packed = bench_resize(out->packed, out->packed_size);
    out->size = run->state.size;
    return TAS_OK;
}

/* As many as fit in all that the timeline's history holds, its working buffers included. */
static tas_status take_keyframes(race *run, size_t memory) {
    size_t sampled = 0;
    for (size_t i = 0; i < SIZE_SAMPLES; i++) {
        keyframe sample;
        BENCH_TRY(take_keyframe(run, i * run->frames / SIZE_SAMPLES, &sample));
        sampled += sample.packed_size + sizeof sample;
        free(sample.packed);
    }
    size_t own_buffers = run->state.size + ZSTD_sizeof_DCtx(run->decompressor);
    run->spacing = sampled / SIZE_SAMPLES * run->frames / (memory - own_buffers) + 1;
    run->keyframes = bench_allocate(run->frames / run->spacing + 1, sizeof(keyframe));
    for (size_t i = 0; i <= run->frames / run->spacing; i++) {
        BENCH_TRY(take_keyframe(run, i * run->spacing, &run->keyframes[i]));
    }
    return TAS_OK;
}

static size_t pick_frame(const race *run, uint64_t *seed) {
    return 1 + bench_random(seed, run->frames);
}

static tas_status timeline_pass(void *user, double *samples, size_t count) {
    race *run = user;
    uint64_t seed = 1;
    for (size_t i = 0; i < count; i++) {
        tas_frame target = (tas_frame)pick_frame(run, &seed);
        double began = timing_now();
        BENCH_TRY(tas_timeline_seek(run->game->timeline, target));
        samples[i] = timing_now() - began;
    }
    return TAS_OK;
}

static tas_status seek_by_keyframe(race *run, size_t target) {
    const tas_timeline_desc *desc = &run->game->desc;
    const keyframe *nearest = &run->keyframes[target / run->spacing];
    run->state.size = ZSTD_decompressDCtx(run->decompressor, run->state.bytes, nearest->size,
                                          nearest->packed, nearest->packed_size);
    BENCH_TRY(running_load(run->game, &run->state));
    for (size_t frame = target - target % run->spacing; frame < target; frame++) {
        tas_step step = {.frame = (tas_frame)frame, .input.bytes = run->game->input};
        BENCH_TRY(tas_timeline_get_input(run->game->timeline, step.frame, run->game->input));
        BENCH_TRY(tas_step_run(&step, desc->step, desc->user));
    }
    return TAS_OK;
}

static tas_status keyframe_pass(void *user, double *samples, size_t count) {
    race *run = user;
    uint64_t seed = 1;
    for (size_t i = 0; i < count; i++) {
        size_t target = pick_frame(run, &seed);
        double began = timing_now();
        BENCH_TRY(seek_by_keyframe(run, target));
        samples[i] = timing_now() - began;
    }
    return TAS_OK;
}

/* The baseline writes the state behind the timeline's back, so it has to be checked. */
static tas_status check_baseline(race *run) {
    uint64_t hashes[2];
    BENCH_TRY(tas_timeline_seek(run->game->timeline, (tas_frame)run->frames - 1));
    BENCH_TRY(tas_state_hash(run->game->desc.state, &hashes[0]));
    BENCH_TRY(seek_by_keyframe(run, run->frames / 2));
    BENCH_TRY(seek_by_keyframe(run, run->frames - 1));
    BENCH_TRY(tas_state_hash(run->game->desc.state, &hashes[1]));
    return hashes[0] == hashes[1] ? TAS_OK : bench_fail("the baseline reached another state");
}

static tas_status run_race(race *run, const char *name, size_t passes) {
    for (size_t frame = 0; frame < run->frames; frame++) {
        tas_status status = running_play(run->game);
        run->frames = status == TAS_ERROR_END ? frame : run->frames;
        BENCH_TRY(status == TAS_ERROR_END ? TAS_OK : status);
    }
    tas_history_stats stats;
    tas_timeline_get_stats(run->game->timeline, &stats);
    size_t memory =
        stats.sealed_bytes + stats.recent_bytes + stats.working_bytes + stats.zstd_bytes;
    BENCH_TRY(take_keyframes(run, memory));
    BENCH_TRY(check_baseline(run));
    side sides[] = {{keyframe_pass, run, 0}, {timeline_pass, run, 0}};
    BENCH_TRY(scenario_compare(sides, TAS_COUNT(sides), SEEKS, passes));
    printf("    %zu frames in %.1f MiB, or a keyframe every %zu:\n", run->frames,
           (double)memory / (1 << 20), run->spacing);
    print_quotient(name, sides[0].mean, sides[1].mean, AT_LEAST, 5);
    return TAS_OK;
}

tas_status scenario_seek(const scenario_plan *plan) {
    printf("  a random seek: zstd keyframes + re-simulation in the same memory / a timeline\n");
    const char *name = running_example_name() ? running_example_name() : "nes";
    const size_t ten_minutes = 36000;
    race run = {.frames = plan->max_frames < ten_minutes ? plan->max_frames : ten_minutes};
    tas_status status = running_open(&run.game);
    if (status == TAS_ERROR_MISSING) {
        printf("    Left out: %s\n", tas_last_error());
        running_close(run.game);
        return TAS_OK;
    }
    run.decompressor = ZSTD_createDCtx();
    status = status == TAS_OK ? run_race(&run, name, plan->passes) : status;
    for (size_t i = 0; run.keyframes && i <= run.frames / run.spacing; i++) {
        free(run.keyframes[i].packed);
    }
    free(run.keyframes);
    free(run.state.bytes);
    ZSTD_freeDCtx(run.decompressor);
    running_close(run.game);
    return status;
}
