/* The room that every scene is played in. */
#ifndef GAMESHOW_THEATRE_H
#define GAMESHOW_THEATRE_H

#include "art.h"

void draw_backdrop(const scene_view *view);
/* `closed` goes from 0 to 1. */
void draw_curtains(const scene_view *view, float closed);
void draw_sign(const scene_view *view, const char *title);
void draw_audience(const scene_view *view);
void draw_confetti(const scene_view *view, int32_t age);

#endif
