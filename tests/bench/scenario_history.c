/* Every frame kept in a bare history, beside other rewinders. */
#include "failure.h"
#include "scenario.h"
#include "table.h"
#include "targets.h"

#include <math.h>

static const table workloads = {"Workloads", "workload | frames | state, KB | % of bytes changing"};
static const table bytes = {"Bytes a frame, with every frame kept",
                            "bytes a frame | zstd | prefix | runs | tasline | deferred"};
static const table totals = {"All memory after the last frame, in KB",
                             "memory, KB | zstd | prefix | runs | tasline | deferred"};
static const table captures = {
    "Capture, in microseconds",
    "capture | zstd | prefix | runs | tasline | its p99.9 | deferred | all work"};
static const table steps_back = {
    "A step of a held rewind, in microseconds",
    "step back | zstd | prefix | runs | tasline | its p99.9 | deferred | all work"};
static const table seeks = {"A random seek, in microseconds",
                            "seek | zstd | runs | tasline | its worst | deferred | its worst"};

static void add_rows(const reference *truth, const contest_result *results) {
    const contest_result *zstd = &results[CONTENDER_ZSTD];
    const contest_result *prefix = &results[CONTENDER_PREFIX];
    const contest_result *runs = &results[CONTENDER_RUNS];
    const contest_result *ours = &results[CONTENDER_TASLINE];
    const contest_result *deferred = &results[CONTENDER_DEFERRED];
    const contest_result *all_work = &results[CONTENDER_ALL_WORK];
    const char *name = truth->game->name;
    TABLE_ADD(&workloads, name, (double)truth->game->frames, (double)truth->game->max_size / 1000,
              100 * (double)truth->changed_bytes / (double)truth->total_bytes);
    TABLE_ADD(&bytes, name, zstd->memory.per_frame, prefix->memory.per_frame,
              runs->memory.per_frame, ours->memory.per_frame, deferred->memory.per_frame);
    TABLE_ADD(&totals, name, zstd->memory.total / 1000, prefix->memory.total / 1000,
              runs->memory.total / 1000, ours->memory.total / 1000, deferred->memory.total / 1000);
    TABLE_ADD(&captures, name, zstd->capture.mean, prefix->capture.mean, runs->capture.mean,
              ours->capture.mean, ours->capture.tail, deferred->capture.mean,
              all_work->capture.mean);
    TABLE_ADD(&steps_back, name, zstd->step_back.mean, prefix->step_back.mean, runs->step_back.mean,
              ours->step_back.mean, ours->step_back.tail, deferred->step_back.mean,
              all_work->step_back.mean);
    TABLE_ADD(&seeks, name, zstd->seek.mean, runs->seek.mean, ours->seek.mean, ours->seek.worst,
              deferred->seek.mean, deferred->seek.worst);
}

static void note_targets(const reference *truth, const contest_result *results) {
    const contest_result *runs = &results[CONTENDER_RUNS];
    const contest_result *ours = &results[CONTENDER_TASLINE];
    const contest_result *deferred = &results[CONTENDER_DEFERRED];
    const char *name = truth->game->name;
    targets_note(TARGET_CAPTURE_DEFERRED, name, runs->capture.mean / deferred->capture.mean);
    targets_note(TARGET_SPIKE, name,
                 fmax(ours->capture.tail, ours->step_back.tail) /
                     fmax(10 * ours->capture.median, 100));
    if (reference_is_sparse(truth)) {
        targets_note(TARGET_BYTES, name, runs->memory.per_frame / ours->memory.per_frame);
        targets_note(TARGET_BYTES_DEFERRED, name,
                     runs->memory.per_frame / deferred->memory.per_frame);
    }
    if (reference_is_large_sparse_trace(truth)) {
        targets_note(TARGET_CAPTURE, name, runs->capture.mean / ours->capture.mean);
        targets_note(TARGET_CAPTURE_ALL_WORK, name,
                     runs->capture.mean / results[CONTENDER_ALL_WORK].capture.mean);
        targets_note(TARGET_STEP_BACK, name, runs->step_back.mean / deferred->step_back.mean);
    }
    if (truth->game->frames == ONE_MINUTE) {
        targets_note(TARGET_MEMORY, name, ours->memory.total / runs->memory.total);
    }
    double worst_seek = ours->seek.worst / results[CONTENDER_ZSTD].seek.mean;
    if (strcmp(name, "lua-arena") == 0) {
        targets_note(TARGET_SEEK_LUA, name, worst_seek);
    } else if (strcmp(name, "box2d-hinges") == 0) {
        targets_note(TARGET_SEEK_BOX2D, name, worst_seek);
        targets_note(TARGET_BYTES_BOX2D, "tasline", ours->memory.per_frame);
        targets_note(TARGET_BYTES_BOX2D, "deferred", deferred->memory.per_frame);
    }
}

tas_status scenario_history(const scenario_plan *plan, const reference *truth) {
    contest_result results[CONTENDER_COUNT];
    BENCH_TRY(contest_run(truth, plan->contenders, plan->passes, results));
    add_rows(truth, results);
    if (truth->game->is_trace) {
        note_targets(truth, results);
    }
    return TAS_OK;
}
