#ifndef FLOODFILL_GAME_H
#define FLOODFILL_GAME_H

#include "player/game.h"

/* Its `self` is a `floodfill`. */
extern const game floodfill_game;

#endif
