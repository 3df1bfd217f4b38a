/* The whole window's picture: the game, the panels and the director's overlay. */
#ifndef PLAYER_VIEW_H
#define PLAYER_VIEW_H

#include "panels/panels.h"
#include "session.h"

/* `pointer` is in points, and null if it is outside the window. `scale` is pixels to a point. */
void view_draw(canvas *canvas, float scale, const session *session, const panels *panels,
               const vec2 *pointer);
/* The game alone. `scale` is pixels to one of its units. */
void view_draw_game(canvas *canvas, float scale, const session *session);
/* From points to the game's canvas units. Returns whether the place is on the game. */
bool view_to_game(const session *session, const panels *panels, vec2 at, vec2 *out);

#endif
