#include "trial.h"

#include "output.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <xxhash.h>

struct fingerprint {
    uint64_t state;
    uint64_t picture;
    uint64_t sound;
};

static uint32_t random_below(trial *run, uint32_t bound) {
    run->seed = run->seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(run->seed >> 32) % bound;
}

static tas_status take_fingerprint(const trial *run, fingerprint *out) {
    const picture *screen = output_picture();
    size_t pairs = 0;
    const int16_t *samples = output_audio(&pairs);
    out->picture =
        XXH3_64bits(screen->pixels, sizeof *screen->pixels * screen->width * screen->height);
    out->sound = XXH3_64bits(samples, 2 * pairs * sizeof *samples);
    return tas_state_hash(run->state, &out->state);
}

static bool is_silent(void) {
    size_t pairs = 0;
    const int16_t *samples = output_audio(&pairs);
    return pairs < 2 || memcmp(samples, samples + 2, 2 * (pairs - 1) * sizeof *samples) == 0;
}

/* Holds one of the buttons that every console has, for about a fifth of a second. */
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

tas_status trial_open(trial *run) {
    *run = (trial){.seed = 1};
    return host_start(&run->state, &run->timeline);
}

void trial_close(trial *run) {
    tas_timeline_destroy(run->timeline);
    tas_state_destroy(run->state);
    free(run->played);
}

static tas_status play_frame(trial *run) {
    mash_buttons(run, &run->input.pads[0]);
    tas_status status = run->frames < tas_timeline_length(run->timeline)
                            ? tas_timeline_play(run->timeline)
                            : tas_timeline_record(run->timeline, &run->input);
    if (status != TAS_OK) {
        return status;
    }
    run->lagged += (tas_timeline_marks(run->timeline, run->frames) & TAS_MARK_LAG) != 0;
    run->heard += !is_silent();
    fingerprint *played = &run->played[++run->frames];
    status = take_fingerprint(run, played);
    uint64_t words[] = {run->digest, played->picture, played->sound};
    run->digest = XXH3_64bits(words, sizeof words);
    return status;
}

tas_status trial_play(trial *run, tas_frame frames) {
    tas_frame end = run->frames + frames;
    fingerprint *played = realloc(run->played, ((size_t)end + 1) * sizeof *played);
    if (!played) {
        return tas_fail("out of memory");
    }
    run->played = played;
    tas_status status = tas_timeline_seek(run->timeline, run->frames);
    if (status == TAS_OK && run->frames == 0) {
        status = take_fingerprint(run, &played[0]);
    }
    while (status == TAS_OK && run->frames < end) {
        status = play_frame(run);
    }
    return status;
}

tas_status trial_seek(trial *run, bool at_random, double *milliseconds) {
    tas_frame frame = at_random
                          ? (tas_frame)random_below(run, (uint32_t)run->frames + 1)
                          : (tas_timeline_frame(run->timeline) + run->frames) % (run->frames + 1);
    fingerprint sought = {0};
    clock_t start = clock();
    tas_status status = tas_timeline_seek(run->timeline, frame);
    *milliseconds = 1e3 * (double)(clock() - start) / CLOCKS_PER_SEC;
    if (status != TAS_OK || (status = take_fingerprint(run, &sought)) != TAS_OK) {
        return status;
    }
    const fingerprint *played = &run->played[frame];
    const char *part = sought.state != played->state       ? "state"
                       : sought.picture != played->picture ? "picture"
                       : sought.sound != played->sound     ? "sound"
                                                           : NULL;
    if (!part) {
        return TAS_OK;
    }
    char message[128];
    snprintf(message, sizeof message, "frame %lld had another %s after a seek", (long long)frame,
             part);
    tas_fail(message);
    return TAS_ERROR_DESYNC;
}
