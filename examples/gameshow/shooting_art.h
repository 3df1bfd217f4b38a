/* The props of the scenes with a popgun. */
#ifndef GAMESHOW_SHOOTING_ART_H
#define GAMESHOW_SHOOTING_ART_H

#include "art.h"

/* At scale 1 the muzzle is 44 from the grip. `kick` is 1 as it fires. */
void draw_popgun(canvas *pen, vec2 grip, float angle, float scale, float kick);
void draw_cork(canvas *pen, vec2 center, float angle, float scale);
/* A cork's streak, and the bang where it lands, `age` frames after the shot. */
void draw_shot(canvas *pen, vec2 from, vec2 to, float age);
/* At the pointer, if that is over the stage. */
void draw_crosshair(const scene_view *view);
/* `flash` is 1 as it is struck. */
void draw_shield(const scene_view *view, vec2 center, float radius, float flash);
/* A word that pops up, rises and fades as `share` goes from 0 to 1. */
void draw_exclamation(canvas *pen, vec2 at, float share, color fill, const char *word);

#endif
