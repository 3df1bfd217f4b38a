/* Answers a core's questions about its host. Every core option keeps its default. */
#ifndef LIBRETRO_ENVIRONMENT_H
#define LIBRETRO_ENVIRONMENT_H

#include <libretro.h>

/* Forgets the last core. The new one looks for its BIOS files beside the ROM. */
void environment_reset(const char *rom_path);

/* A retro_environment_t. */
bool environment_answer(unsigned command, void *data);

enum retro_pixel_format environment_pixel_format(void);

#endif
