/* Every picture follows from the state, so it is right after any seek. */
#ifndef POLERING_DRAW_H
#define POLERING_DRAW_H

#include "rules.h"

#define INK 0x2B1B3DFFU
#define CREAM 0xFFF4DCFFU
#define GOLD 0xFFD166FFU
#define CORAL 0xF2545BFFU
#define TEAL 0x2EC4B6FFU
#define TURN 6.2831853f

enum {
    RAIL_Y = 548
};

void polering_draw(const void *self, canvas *canvas, const game_view *view);

/* `rise` is how far the camera has followed the surfer up. Distant layers move less. */
void polering_draw_scenery(const polering *world, canvas *canvas, float rise);
void polering_draw_ground(const polering *world, canvas *canvas);
void polering_draw_train(const polering *world, canvas *canvas);

#endif
