/* The benchmark reads what it is given, and its checks can fail. */
#include "contest.h"
#include "session.h"
#include "support/support.h"

#include <math.h>
#include <stdio.h>
#include <zstd.h>

#ifndef _WIN32
#include <poll.h>
#endif

enum {
    FRAMES = 40,
    MAX_SIZE = 300000
};

typedef struct sample_trace {
    uint8_t *bytes;
    size_t size;
    size_t starts[FRAMES];
    size_t sizes[FRAMES];
} sample_trace;

/* Odd sizes that grow and shrink, with gaps and changes too long for a 16-bit count of words. */
static sample_trace make_trace(bool resizes) {
    static uint8_t state[MAX_SIZE];
    sample_trace trace = {.bytes = malloc((size_t)FRAMES * (MAX_SIZE + 4))};
    REQUIRE(trace.bytes, "out of memory");
    uint64_t seed = 7;
    for (size_t frame = 0; frame < FRAMES; frame++) {
        size_t size = resizes && frame % 4 > 1 ? 1 + random_below(&seed, MAX_SIZE) : MAX_SIZE - 1;
        for (size_t at = 0; frame % 16 == 1 && at < size; at++) {
            state[at]++;
        }
        for (size_t change = 0; change < frame % 3 * (frame % 7); change++) {
            state[size - 1 - random_below(&seed, size < 40 || frame % 2 ? size : 40)] ^= 0x55;
        }
        for (size_t shift = 0; shift < 32; shift += 8) {
            trace.bytes[trace.size++] = (uint8_t)(size >> shift);
        }
        trace.starts[frame] = trace.size;
        trace.sizes[frame] = size;
        memcpy(trace.bytes + trace.size, state, size);
        trace.size += size;
    }
    return trace;
}

static void compress_trace(sample_trace *trace) {
    size_t room = ZSTD_compressBound(trace->size);
    uint8_t *packed = malloc(room);
    trace->size = ZSTD_compress(packed, room, trace->bytes, trace->size, 1);
    REQUIRE(!ZSTD_isError(trace->size), "zstd failed");
    free(trace->bytes);
    trace->bytes = packed;
}

/* Tests run side by side, so each gives a name of its own. */
static tas_status load(const char *name, const void *bytes, size_t size, workload **out) {
    char path[1024];
    (void)snprintf(path, sizeof path, "%s/%s.trace", SCRATCH_FOLDER, name);
    FILE *file = fopen(path, "wb");
    REQUIRE(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0, "%s", path);
    tas_status status = workload_from_trace(path, SIZE_MAX, out);
    (void)remove(path);
    return status;
}

Test(bench, a_trace_plays_back_byte_for_byte_raw_or_compressed) {
    static uint8_t saved[MAX_SIZE];
    for (int variant = 0; variant < 4; variant++) {
        bool resizes = variant & 1;
        sample_trace original = make_trace(resizes);
        sample_trace file = original;
        file.bytes = malloc(original.size);
        REQUIRE(file.bytes, "out of memory");
        memcpy(file.bytes, original.bytes, original.size);
        if (variant & 2) {
            compress_trace(&file);
        }
        workload *game = NULL;
        REQUIRE_OK(load("playback", file.bytes, file.size, &game));
        REQUIRE(game->frames == FRAMES && !game->plain == resizes, "variant %d", variant);
        for (size_t frame = 0; frame < FRAMES; frame++) {
            game->advance(game, frame);
            size_t size = game->save(game, saved);
            REQUIRE(size == original.sizes[frame] &&
                        memcmp(saved, original.bytes + original.starts[frame], size) == 0,
                    "variant %d, frame %zu", variant, frame);
        }
        game->destroy(game);
        free(original.bytes);
        free(file.bytes);
    }
}

Test(bench, a_cut_or_foreign_file_is_refused_with_the_cause) {
    const tas_status refused = TAS_ERROR_CALLBACK;
    sample_trace trace = make_trace(true);
    workload *game = NULL;
    REQUIRE_ERROR(load("bad", trace.bytes, trace.size - 1, &game), refused, "frame 39 has");
    REQUIRE_ERROR(load("bad", trace.bytes, trace.starts[20] - 1, &game), refused, "after 20 fr");
    REQUIRE_ERROR(load("bad", trace.bytes, trace.starts[3] - 4, &game), refused, "has 3 frames");
    REQUIRE_ERROR(load("bad", "", 0, &game), refused, "has 0 frames");
    REQUIRE_ERROR(load("bad", "Dear diary", 10, &game), refused, "bad.trace: not a trace");
    compress_trace(&trace);
    REQUIRE_ERROR(load("bad", trace.bytes, trace.size - 1, &game), refused, "cut short");
    REQUIRE_ERROR(load("bad", trace.bytes, 5, &game), refused, "cut short");
    memset(trace.bytes + 4, 0xFF, 16);
    REQUIRE_ERROR(load("bad", trace.bytes, trace.size, &game), refused, "damaged");
    REQUIRE_ERROR(workload_from_trace(SCRATCH_FOLDER "/none", 10, &game), refused, "cannot open");
    free(trace.bytes);
}

Test(bench, every_contender_restores_a_state_that_grows_and_shrinks) {
    sample_trace trace = make_trace(true);
    workload *game = NULL;
    REQUIRE_OK(load("resizing", trace.bytes, trace.size, &game));
    bool everyone[CONTENDER_COUNT];
    memset(everyone, true, sizeof everyone);
    reference truth = reference_take(game);
    contest_result results[CONTENDER_COUNT];
    REQUIRE_OK(contest_run(&truth, everyone, 1, results));
    reference_release(&truth);
    game->destroy(game);
    free(trace.bytes);
}

Test(bench, one_wrong_frame_fails_the_run) {
    workload *game = workload_generate(0, FRAMES);
    reference truth = reference_take(game);
    truth.digests[17].low64 ^= 1;
    const bool runs[CONTENDER_COUNT] = {[CONTENDER_RUNS] = true};
    contest_result results[CONTENDER_COUNT];
    REQUIRE_ERROR(contest_run(&truth, runs, 0, results), TAS_ERROR_CALLBACK, "frame 17 was");
    reference_release(&truth);
    game->destroy(game);
}

Test(bench, a_spike_counts_only_if_it_recurs) {
    const double samples[] = {1, 900, 2, 50, /**/ 1, 3, 2, 54, /**/ 700, 3, 2, 58};
    timing result = timing_summarize(samples, 3, 4);
    cr_assert_float_eq(result.mean, 15, 1e-9);
    cr_assert_float_eq(result.median, 2, 1e-9);
    cr_assert_float_eq(result.tail, 54, 1e-9);
}

#ifndef _WIN32
Test(bench, time_spent_waiting_is_not_counted) {
    double began = timing_now();
    cr_assert_eq(poll(NULL, 0, 100), 0);
    cr_assert_lt(timing_now() - began, 50000);
}
#endif

Test(bench, a_step_is_drawn_out_to_its_cost_and_not_charged_to_recording) {
    session run = {.game = workload_churn(4096, 10, FRAMES)};
    run.game->step_cost = 20000;
    double added = 0;
    REQUIRE_OK(session_open(&run));
    REQUIRE_OK(session_record(&run, 5, &added));
    cr_assert_geq(run.stepping, 5 * run.game->step_cost);
    cr_assert_lt(added, run.game->step_cost);
    session_close(&run);
    cr_assert_eq(run.allocated, 0);
    run.game->destroy(run.game);
}

/* Checks every frame, and destroys the workload. */
static double times_smaller_than_runs(workload *game) {
    const bool both[CONTENDER_COUNT] = {[CONTENDER_RUNS] = true, [CONTENDER_TASLINE] = true};
    reference truth = reference_take(game);
    contest_result results[CONTENDER_COUNT];
    REQUIRE_OK(contest_run(&truth, both, 0, results));
    reference_release(&truth);
    game->destroy(game);
    return results[CONTENDER_RUNS].memory.per_frame / results[CONTENDER_TASLINE].memory.per_frame;
}

Test(bench, the_town_restores_exactly_from_9_times_fewer_bytes_than_runs) {
    double gain = times_smaller_than_runs(workload_generate(0, SIZE_MAX));
    cr_assert_geq(gain, 9, "it is only %.2f", gain);
}

Test(bench, the_sparse_traces_restore_exactly_from_9_times_fewer_bytes_than_runs) {
    const char *const paths[] = {
        TRACE_FOLDER "/nes-thwaite.trace.zst",
        TRACE_FOLDER "/nes-stb.trace.zst",
        TRACE_FOLDER "/gbc-geometrix.trace.zst",
        TRACE_FOLDER "/lua-arena.trace.zst",
    };
    const size_t count = TAS_COUNT(paths);
    double product = 1;
    for (size_t index = 0; index < count; index++) {
        FILE *file = fopen(paths[index], "rb");
        if (!file) {
            cr_skip_test("%s is absent", paths[index]);
            return;
        }
        (void)fclose(file);
        workload *game = NULL;
        REQUIRE_OK(workload_from_trace(paths[index], SIZE_MAX, &game));
        product *= times_smaller_than_runs(game);
    }
    double gain = pow(product, 1 / (double)count);
    cr_assert_geq(gain, 9, "the geometric mean is only %.2f", gain);
}
