/* Puts a timeline to the test: records random play, then checks seeks against what was played. */
#ifndef LIBRETRO_TRIAL_H
#define LIBRETRO_TRIAL_H

#include <tasline/tasline.h>

/* Prints its figures. Fails at the first sought frame whose state or picture differs. */
tas_status trial_run(tas_state *state, tas_timeline *timeline, tas_frame frames, size_t seeks);

#endif
