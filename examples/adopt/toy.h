/* A wrecking ball and a pier of crates. */
#ifndef TOY_H
#define TOY_H

#include <SDL.h>

enum {
    TOY_WIDTH = 800,
    TOY_HEIGHT = 500
};

enum {
    TOY_LEFT = 1,
    TOY_RIGHT = 2,
    TOY_DROP = 4
};

void toy_start(void);
void toy_step(int buttons);
void toy_draw(SDL_Renderer *renderer);

#endif
