#include "trial.h"

#include "host.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <xxhash.h>

typedef struct fingerprint {
    uint64_t state;
    uint64_t picture;
} fingerprint;

typedef struct trial {
    tas_state *state;
    tas_timeline *timeline;
    tas_frame frames;
    size_t seeks;
    uint64_t seed;
    fingerprint *played; /* by frame */
    double *seek_times;
} trial;

static double milliseconds(void) {
    struct timespec now = {0};
    timespec_get(&now, TIME_UTC);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static uint32_t random_below(trial *run, uint32_t bound) {
    run->seed = run->seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(run->seed >> 32) % bound;
}

static tas_status take_fingerprint(const trial *run, fingerprint *out) {
    const picture *screen = host_picture();
    out->picture =
        XXH3_64bits(screen->pixels, sizeof *screen->pixels * screen->width * screen->height);
    return tas_state_hash(run->state, &out->state);
}

/* Holds one button at a time, for about a fifth of a second. Never X or Y: in Nestopia they are
 * turbo buttons, whose counter some versions leave out of their savestates. */
static void mash_buttons(trial *run, host_pad *pad) {
    static const uint8_t buttons[] = {
        RETRO_DEVICE_ID_JOYPAD_UP,    RETRO_DEVICE_ID_JOYPAD_DOWN,   RETRO_DEVICE_ID_JOYPAD_LEFT,
        RETRO_DEVICE_ID_JOYPAD_RIGHT, RETRO_DEVICE_ID_JOYPAD_SELECT, RETRO_DEVICE_ID_JOYPAD_START,
        RETRO_DEVICE_ID_JOYPAD_A,     RETRO_DEVICE_ID_JOYPAD_B,
    };
    if (random_below(run, 12) == 0) {
        *pad = (host_pad){0};
        pad->held[buttons[random_below(run, TAS_COUNT(buttons))]] = true;
    }
}

static tas_status record(trial *run) {
    printf("Recording     %lld frames, %.0f s of play...", (long long)run->frames,
           (double)run->frames / host_get_info()->frame_rate);
    fflush(stdout);
    host_input input = {0};
    double start = milliseconds();
    tas_status status = take_fingerprint(run, &run->played[0]);
    for (tas_frame frame = 1; frame <= run->frames && status == TAS_OK; frame++) {
        mash_buttons(run, &input.pads[0]);
        status = tas_timeline_record(run->timeline, &input);
        if (status == TAS_OK) {
            status = take_fingerprint(run, &run->played[frame]);
        }
    }
    if (status == TAS_OK) {
        printf(" in %.1f s", (milliseconds() - start) / 1e3);
    }
    printf("\n");
    return status;
}

static void print_sizes(const trial *run) {
    tas_history_stats stats;
    tas_timeline_get_stats(run->timeline, &stats);
    size_t total = stats.sealed_bytes + stats.recent_bytes + stats.working_bytes + stats.zstd_bytes;
    printf("History       %lld frames in %.2f MB, buffers included; as copies, %.1f MB\n",
           (long long)stats.frames, (double)total / 1e6,
           (double)stats.frames * (double)host_get_info()->state_size / 1e6);
    if (stats.sealed_frames > 1) {
        printf("Sealed        %.1f bytes a frame, over %lld frames\n",
               (double)stats.sealed_bytes / (double)stats.sealed_frames,
               (long long)stats.sealed_frames);
    }
}

static tas_status seek_and_compare(const trial *run, tas_frame frame, double *time_taken) {
    fingerprint sought = {0};
    double start = milliseconds();
    tas_status status = tas_timeline_seek(run->timeline, frame);
    *time_taken = milliseconds() - start;
    if (status == TAS_OK) {
        status = take_fingerprint(run, &sought);
    }
    bool same_state = sought.state == run->played[frame].state;
    if (status != TAS_OK || (same_state && sought.picture == run->played[frame].picture)) {
        return status;
    }
    char message[200];
    snprintf(message, sizeof message, "frame %lld: the %s differs from the one first played%s",
             (long long)frame, same_state ? "picture" : "state",
             same_state ? "" : "; if this core's savestates are not exact, try --hash-ram");
    return tas_fail(message);
}

static int compare_times(const void *left, const void *right) {
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

static tas_status seek_around(trial *run, bool rewinding) {
    tas_frame frame = run->frames;
    for (size_t i = 0; i < run->seeks; i++) {
        if (rewinding) {
            frame = frame > 0 ? frame - 1 : run->frames;
        } else {
            frame = random_below(run, (uint32_t)run->frames + 1);
        }
        tas_status status = seek_and_compare(run, frame, &run->seek_times[i]);
        if (status != TAS_OK) {
            return status;
        }
    }
    qsort(run->seek_times, run->seeks, sizeof *run->seek_times, compare_times);
    printf("%-13s median %.2f ms, slowest %.2f ms, with the step that draws\n",
           rewinding ? "One step back" : "Random seek", run->seek_times[run->seeks / 2],
           run->seek_times[run->seeks - 1]);
    return TAS_OK;
}

static tas_status record_and_seek(trial *run) {
    tas_status status = record(run);
    if (status == TAS_OK) {
        print_sizes(run);
        status = seek_around(run, true);
    }
    if (status == TAS_OK) {
        status = seek_around(run, false);
    }
    if (status == TAS_OK) {
        printf("Verified      all %zu sought frames equal those first played, state and picture\n",
               2 * run->seeks);
    }
    return status;
}

tas_status trial_run(tas_state *state, tas_timeline *timeline, tas_frame frames, size_t seeks) {
    trial run = {
        .state = state,
        .timeline = timeline,
        .frames = frames,
        .seeks = seeks,
        .seed = 1,
        .played = calloc((size_t)frames + 1, sizeof *run.played),
        .seek_times = calloc(seeks, sizeof *run.seek_times),
    };
    tas_status status =
        run.played && run.seek_times ? record_and_seek(&run) : tas_fail("out of memory");
    free(run.played);
    free(run.seek_times);
    return status;
}
