/* What is printed on the reels. */
#ifndef GAMESHOW_SYMBOLS_ART_H
#define GAMESHOW_SYMBOLS_ART_H

#include "art.h"
#include "reels.h"

/* At scale 1 it fits a circle with a radius of 26. */
void draw_symbol(canvas *pen, reel_symbol symbol, vec2 center, float scale);

#endif
