/* Texts as white textures, kept for as long as they are drawn. */
#ifndef PLAYER_LETTERING_H
#define PLAYER_LETTERING_H

#include "../canvas.h"

#include <SDL.h>
#include <tasline/base.h>

typedef struct lettering lettering;

/* Lengths are in pixels. */
typedef struct label_style {
    text_face face;
    text_align align;
    int size, wrap_width;
} label_style;

typedef struct label {
    SDL_Texture *texture; /* null if there is nothing to see */
    int width, height, line_height;
} label;

tas_status lettering_create(SDL_Renderer *renderer, lettering **out);
void lettering_destroy(lettering *lettering);
/* Valid until the next sweep. Without `drawn` it may be measured only. */
label lettering_get(lettering *lettering, label_style style, const char *text, bool drawn);
/* Once for each picture: forgets what has not been asked for lately. */
void lettering_sweep(lettering *lettering);

#endif
