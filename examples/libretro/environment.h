/* Answers a core's questions about its host. Every core option keeps its default. */
#ifndef LIBRETRO_ENVIRONMENT_H
#define LIBRETRO_ENVIRONMENT_H

#include <libretro.h>
#include <tasline/state.h>

typedef struct region {
    void *bytes;
    size_t size;
} region;

/* What the core has told of itself, and may tell again on any frame. */
typedef struct core_facts {
    enum retro_pixel_format pixel_format;
    struct retro_game_geometry geometry;
    region ram[64]; /* the writable parts of its memory map */
    size_t ram_count;
} core_facts;

/* Forgets the last core. The new one looks for its BIOS files beside the ROM. */
void environment_reset(const char *rom_path);

/* A retro_environment_t. */
bool environment_answer(unsigned command, void *data);

const core_facts *environment_facts(void);

/* Makes the facts rewind, for a core whose memory does. */
tas_status environment_add_block(tas_state *state);

#endif
