/* Runs a libretro core and a ROM as a libtasline game: a state, an input and a step function.
 * libretro's callbacks carry no user pointer, so a process hosts one core at a time. */
#ifndef LIBRETRO_HOST_H
#define LIBRETRO_HOST_H

#include "picture.h"

#include <tasline/tasline.h>

enum {
    HOST_PADS = 2,
    HOST_BUTTONS = 16
};

typedef struct host_pad {
    bool held[HOST_BUTTONS]; /* by RETRO_DEVICE_ID_JOYPAD_ number */
} host_pad;

typedef struct host_input {
    host_pad pads[HOST_PADS];
    bool reset;
    bool power; /* off and on again; battery-backed memory survives */
} host_input;

typedef struct host_desc {
    const char *core_path;
    const char *rom_path;
    /* Hash the console's RAM alone, for cores whose savestates differ between equal runs. */
    bool hash_ram;
} host_desc;

typedef struct host_info {
    const char *core_name;
    const char *core_version;
    double frame_rate;
    double sample_rate;
    float aspect_ratio; /* zero for square pixels */
    size_t state_size;  /* at power-on */
} host_info;

/* On failure, tas_last_error() has the cause and nothing is left open. */
tas_status host_open(const host_desc *desc);

/* Destroy the timeline and the state first. */
void host_close(void);

/* Registers the core's savestate as a block. */
tas_status host_add_block(tas_state *state);

/* The step function and the described input, ready for tas_timeline_create(). */
tas_timeline_desc host_timeline_desc(tas_state *state);

const host_info *host_get_info(void);

/* What the latest step drew; black at power-on, and for the step that starts or resets. */
const picture *host_picture(void);

/* What the latest step mixed, if it was shown: `*count` pairs of left and right samples. */
const int16_t *host_audio(size_t *count);

#endif
