#include "output.h"

#include "environment.h"

#include <string.h>

enum {
    MAX_SAMPLE_PAIRS = 1 << 16 /* in one step; a second's worth at common rates */
};

static struct {
    picture screen;
    bool drawn;
    bool out_of_memory;
    bool buffer_rewinds;
    int16_t samples[2 * MAX_SAMPLE_PAIRS];
    size_t sample_pairs;
} output;

/* The core's own buffer, as it last showed it. */
static struct {
    const void *pixels; /* null for a blank screen */
    unsigned width;
    unsigned height;
    size_t pitch;
} shown;

static void draw(void) {
    const struct retro_game_geometry *geometry = &environment_facts()->geometry;
    output.drawn = true;
    output.out_of_memory |=
        shown.pixels ? !picture_convert(&output.screen, environment_facts()->pixel_format,
                                        shown.pixels, shown.width, shown.height, shown.pitch)
                     : !picture_blank(&output.screen, geometry->base_width, geometry->base_height);
}

static void receive_video(const void *pixels, unsigned width, unsigned height, size_t pitch) {
    /* Null repeats the last picture. */
    if (pixels) {
        shown.pixels = pixels;
        shown.width = width;
        shown.height = height;
        shown.pitch = pitch;
        draw();
    }
}

static size_t receive_samples(const int16_t *samples, size_t pairs) {
    size_t room = MAX_SAMPLE_PAIRS - output.sample_pairs;
    size_t kept = pairs < room ? pairs : room;
    if (kept > 0) {
        memcpy(&output.samples[2 * output.sample_pairs], samples, 2 * kept * sizeof *samples);
        output.sample_pairs += kept;
    }
    return pairs;
}

static void receive_sample(int16_t left, int16_t right) {
    receive_samples((int16_t[]){left, right}, 1);
}

void output_connect(const core_library *core) {
    core->set_video_refresh(receive_video);
    core->set_audio_sample(receive_sample);
    core->set_audio_sample_batch(receive_samples);
}

void output_close(void) {
    picture_free(&output.screen);
    memset(&output, 0, sizeof output);
    memset(&shown, 0, sizeof shown);
}

tas_status output_add_block(tas_state *state) {
    output.buffer_rewinds = true;
    tas_block_desc block = {.name = "shown", .data = &shown, .size = sizeof shown, .local = true};
    return tas_state_add(state, &block);
}

void output_begin(void) {
    output.drawn = output.out_of_memory = false;
    output_mute();
}

tas_status output_end(void) {
    if (!output.drawn && output.buffer_rewinds) {
        draw();
    }
    return output.out_of_memory ? tas_fail("out of memory for the picture") : TAS_OK;
}

void output_blank(void) {
    shown.pixels = NULL;
    draw();
}

void output_mute(void) {
    output.sample_pairs = 0;
}

const picture *output_picture(void) {
    return &output.screen;
}

const int16_t *output_audio(size_t *count) {
    *count = output.sample_pairs;
    return output.samples;
}
