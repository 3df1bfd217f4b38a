/* Draws a production. The calls fill the slots of a `game`. */
#ifndef GAMESHOW_PICTURE_H
#define GAMESHOW_PICTURE_H

#include "player/game.h"

void picture_draw(const void *self, canvas *canvas, const game_view *player);
void picture_draw_overlay(const void *self, canvas *canvas, const game_view *player,
                          rect piano_roll, rect playhead_row);

#endif
