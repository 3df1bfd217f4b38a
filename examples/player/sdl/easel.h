/* A canvas in memory, which needs no display. The software renderer has hard edges, so a picture is
 * drawn large and then reduced. */
#ifndef PLAYER_EASEL_H
#define PLAYER_EASEL_H

#include "renderer.h"

typedef struct easel {
    int oversampling; /* 2 or 4: the canvas's pixels across one of the picture's */
    SDL_Surface *surface;
    SDL_Renderer *renderer;
    canvas *canvas;
} easel;

/* Close it even if this fails. */
tas_status easel_open(easel *out, int width, int height, int oversampling);
void easel_close(easel *stand);
/* What has been drawn, as 0x00RRGGBB, for the caller to free. Null if memory runs out. */
SDL_Surface *easel_picture(easel *stand);

#endif
