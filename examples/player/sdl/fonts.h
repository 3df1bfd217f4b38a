/* The system's fonts, by face and size. */
#ifndef PLAYER_FONTS_H
#define PLAYER_FONTS_H

#include "../canvas.h"

#include <SDL_ttf.h>
#include <tasline/base.h>

typedef struct fonts fonts;

tas_status fonts_create(fonts **out);
void fonts_destroy(fonts *fonts);
/* Valid until the next call. Null if it cannot be opened. */
TTF_Font *fonts_get(fonts *fonts, text_face face, int pixels);

#endif
