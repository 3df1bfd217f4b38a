/* Every picture follows from the state, so it is right after any seek. */
#ifndef ROUNDABOUT_DRAW_H
#define ROUNDABOUT_DRAW_H

#include "rules.h"

#define INK 0x22303CFFU
#define CHALK 0xFDFBF3FFU
#define AMBER 0xFFC93CFFU
#define RED 0xE94F37FFU
#define SHADE 0x14301E48U
#define TURN (2 * HALF_TURN)

void roundabout_draw(const void *self, canvas *canvas, const game_view *view);

/* These draw in metres. */
void roundabout_draw_town(const roundabout_world *world, canvas *canvas);
void roundabout_draw_cars(const roundabout_world *world, canvas *canvas);

/* Whether any of a disc may be on the screen. */
bool roundabout_in_view(const journey *trip, vec2 center, float radius);
/* From 0 to 1, past it and back, as `age` runs on in frames. */
float roundabout_spring(uint32_t age);

#endif
