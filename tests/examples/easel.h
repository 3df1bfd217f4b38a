/* A game's picture, drawn in software at one pixel to the unit. */
#ifndef TESTS_EASEL_H
#define TESTS_EASEL_H

#include "player/game.h"
#include "player/sdl/renderer.h"
#include "support/support.h"

/* The caller frees it. */
static inline SDL_Surface *easel_paint(void (*draw)(const void *, canvas *, const game_view *),
                                       const void *self, game_view view) {
    SDL_Surface *picture = SDL_CreateRGBSurfaceWithFormat(0, 800, 600, 32, SDL_PIXELFORMAT_RGB888);
    SDL_Renderer *renderer = SDL_CreateSoftwareRenderer(picture);
    canvas *drawing = NULL;
    REQUIRE_OK(canvas_create(renderer, &drawing));
    canvas_begin(drawing, 1, 0xFF);
    draw(self, drawing, &view);
    SDL_RenderFlush(renderer);
    canvas_destroy(drawing);
    SDL_DestroyRenderer(renderer);
    return picture;
}

static inline color easel_color(const SDL_Surface *picture, int x, int y) {
    return ((const uint32_t *)picture->pixels)[y * picture->w + x] << 8 | 0xFF;
}

#endif
