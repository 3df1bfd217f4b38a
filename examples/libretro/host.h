/* Runs a libretro core and a ROM as a libtasline game: a state, an input and a step function.
 * libretro's callbacks carry no user pointer, so a process hosts one core at a time. */
#ifndef LIBRETRO_HOST_H
#define LIBRETRO_HOST_H

#include <tasline/adopt/module.h>
#include <tasline/tasline.h>

enum {
    HOST_PADS = 2,
    HOST_BUTTONS = 16,
    HOST_NES_BUTTONS = 8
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
    const char *rom_path; /* must last until the host closes */
    /* Rewind all of the core's memory, in place of its savestates. */
    bool adopt;
    /* Hash the console's RAM alone, for cores whose savestates differ between equal runs. An
     * adopted core is always hashed so. */
    bool hash_ram;
} host_desc;

typedef struct host_info {
    const char *core_name;
    const char *core_version;
    const char *rom_hash;
    const tas_module *module; /* null unless the core is adopted */
    double frame_rate;
    double sample_rate;
    bool nes_buttons_only;
    size_t state_size; /* of its savestate at power-on */
} host_info;

/* On failure, tas_last_error() has the cause and nothing is left open. */
tas_status host_open(const host_desc *desc);

/* Destroy the timeline and the state first. */
void host_close(void);

/* Registers the core's savestate, or its memory. */
tas_status host_add_blocks(tas_state *state);

/* The step function and the described input, ready for tas_timeline_create(). */
tas_timeline_desc host_timeline_desc(tas_state *state);

/* Makes a state and a timeline of the open core. Destroy both, whatever happens. */
tas_status host_start(tas_state **state, tas_timeline **timeline);

/* Records in a new movie which ROM it is for. */
tas_status host_sign_movie(tas_movie *movie);

const host_info *host_get_info(void);

#endif
