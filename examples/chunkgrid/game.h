#ifndef CHUNKGRID_GAME_H
#define CHUNKGRID_GAME_H

#include "player/game.h"

/* Its `self` is a `chunkgrid`. */
extern const game chunkgrid_game;

#endif
