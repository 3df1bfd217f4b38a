/* A match on screen: the game, a bar of figures under it, and a card when play is held up. */
#ifndef NET_HUD_H
#define NET_HUD_H

#include "referee.h"

#define HUD_BAR_HEIGHT 40.0f

/* In the game's units. The bar lies below the game's own area. */
void hud_draw(canvas *pen, const referee *judge);

#endif
