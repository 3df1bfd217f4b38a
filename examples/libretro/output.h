/* The picture and the sound that the core hands over while it runs a frame. */
#ifndef LIBRETRO_OUTPUT_H
#define LIBRETRO_OUTPUT_H

#include "core.h"
#include "picture.h"

#include <tasline/state.h>

void output_connect(const core_library *core);
void output_close(void);

/* For a core whose frame buffer rewinds: a frame that repeats the last picture shows that buffer
 * again, and so is right after a seek. */
tas_status output_add_block(tas_state *state);

/* These go around a frame. The second fails if memory ran out. */
void output_begin(void);
tas_status output_end(void);

void output_blank(void);
void output_mute(void);

/* What the latest step drew; black at power-on, and for the step that starts or resets. */
const picture *output_picture(void);

/* What the latest step mixed, if it was shown: `*count` pairs of left and right samples. */
const int16_t *output_audio(size_t *count);

#endif
