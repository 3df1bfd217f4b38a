/* The host's hand, and what it does to the piano roll. */
#ifndef GAMESHOW_GLOVE_ART_H
#define GAMESHOW_GLOVE_ART_H

#include "art.h"
#include "boss_director.h"

typedef struct glove_pose {
    vec2 palm;
    vec2 shoulder; /* where the sleeve comes from, out of sight */
    float angle;   /* at 0 the fingers point left */
    float curl;    /* 1 is a fist */
    float flash;   /* 1 as it is hit */
    int plasters;
} glove_pose;

void draw_glove(canvas *pen, const glove_pose *pose, float seconds);
/* The hand's rewind, from where it hovers in `rest` and back. */
void draw_rewinding_hand(const scene_view *view, const timeline_grip *grip, glove_pose rest,
                         rect piano_roll, rect playhead_row);
/* Warning tape, which unrolls across the piano roll as `share` goes from 0 to 1. */
void draw_tape(canvas *pen, rect piano_roll, float share, const char *words);

#endif
