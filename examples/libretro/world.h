/* The clock and the random numbers that an adopted core sees. They follow from the frame alone. */
#ifndef LIBRETRO_WORLD_H
#define LIBRETRO_WORLD_H

#include <tasline/adopt/module.h>

/* For the core, in place of the C library's. */
extern const tas_import world_imports[];

/* Sets the clock to the first moment of the year 2000, in UTC. */
void world_reset(void);
void world_pass(double seconds);

tas_status world_add_block(tas_state *state);

#endif
