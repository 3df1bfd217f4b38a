#include "measure.h"

#include "random.h"
#include "timing.h"

enum {
    EVERY_FRAME = 0,
    MAX_SEEKS = 200,
    MAX_ROLLBACKS = 150
};

/* These two add the time that the contender took to `elapsed`. */

static tas_status play(const pass *run, size_t frame, size_t window, double *elapsed) {
    workload *game = run->truth->game;
    game->advance(game, frame);
    tas_status status = frame == 0 ? run->keeper->start(run->keeper, window) : TAS_OK;
    if (status != TAS_OK) {
        return status;
    }
    uint64_t hash = 0;
    double began = timing_now();
    status = run->keeper->capture(run->keeper, frame, window == EVERY_FRAME ? NULL : &hash);
    *elapsed += timing_now() - began;
    return status;
}

static tas_status restore(const pass *run, size_t frame, bool keep_later, double *elapsed) {
    double began = timing_now();
    tas_status status = run->keeper->restore(run->keeper, frame, keep_later);
    *elapsed += timing_now() - began;
    return status == TAS_OK && run->verify ? reference_check(run->truth, frame) : status;
}

static double *next_sample(pass *run) {
    run->samples[run->count] = 0;
    return &run->samples[run->count++];
}

static tas_status record(pass *run, size_t window, bool timed) {
    double untimed = 0;
    tas_status status = TAS_OK;
    for (size_t frame = 0; status == TAS_OK && frame < run->truth->game->frames; frame++) {
        status = play(run, frame, window, timed ? next_sample(run) : &untimed);
    }
    return status;
}

static tas_status roll_back(pass *run, size_t latest, size_t window) {
    double *elapsed = next_sample(run);
    size_t frame = latest - ROLLBACK_FRAMES;
    tas_status status = restore(run, frame, false, elapsed);
    while (status == TAS_OK && frame < latest) {
        status = play(run, ++frame, window, elapsed);
    }
    return status;
}

static tas_status record_with_rollbacks(pass *run, size_t window) {
    size_t frames = run->truth->game->frames;
    size_t spacing = (frames + MAX_ROLLBACKS - 1) / MAX_ROLLBACKS;
    double untimed = 0;
    tas_status status = TAS_OK;
    for (size_t frame = 0; status == TAS_OK && frame < frames; frame++) {
        status = play(run, frame, window, &untimed);
        if (status == TAS_OK && frame >= ROLLBACK_FRAMES && frame % spacing == 0) {
            status = roll_back(run, frame, window);
        }
    }
    return status;
}

static tas_status run_capture(pass *run) {
    return record(run, EVERY_FRAME, true);
}

static tas_status run_seek(pass *run) {
    size_t frames = run->truth->game->frames;
    uint64_t seed = 1;
    tas_status status = record(run, EVERY_FRAME, false);
    while (status == TAS_OK && run->count < MAX_SEEKS && run->count < frames) {
        status = restore(run, bench_random(&seed, frames), true, next_sample(run));
    }
    return status;
}

static tas_status run_rewind(pass *run) {
    tas_status status = record(run, EVERY_FRAME, false);
    for (size_t frame = run->truth->game->frames - 1; status == TAS_OK && frame > 0; frame--) {
        status = restore(run, frame - 1, false, next_sample(run));
    }
    return status;
}

static tas_status run_rollback(pass *run) {
    return record_with_rollbacks(run, EVERY_FRAME);
}

static tas_status run_window(pass *run) {
    return record(run, ROLLBACK_FRAMES, true);
}

const measure measures[MEASURE_COUNT] = {
    [MEASURE_CAPTURE] = {"capture", "one capture, sealing included; every frame kept, no hash",
                         run_capture},
    [MEASURE_SEEK] = {"seek", "one restore of a random frame", run_seek},
    [MEASURE_REWIND] = {"rewind", "one step back, held from the last frame to the first",
                        run_rewind},
    [MEASURE_ROLLBACK] = {"rollback", "a restore 8 frames back and 8 captures; every frame kept",
                          run_rollback},
    [MEASURE_WINDOW] = {"window", "one capture + hash; only a window of 8 frames kept", run_window},
};

tas_status measure_footprint(const reference *truth, contender *keeper, footprint *out) {
    pass run = {.truth = truth, .keeper = keeper, .verify = true};
    double untimed = 0;
    tas_status status = record(&run, EVERY_FRAME, false);
    if (status == TAS_OK) {
        status = keeper->memory(keeper, out);
    }
    /* The last frame is live already: leave it first, so that its restore proves something. */
    if (status == TAS_OK) {
        status = restore(&run, 0, true, &untimed);
    }
    for (size_t frame = truth->game->frames; status == TAS_OK && frame > 0; frame--) {
        status = restore(&run, frame - 1, true, &untimed);
    }
    return status;
}
