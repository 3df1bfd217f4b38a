/* Round two: one throw at a hoop, against the clock. */
#ifndef GAMESHOW_HOOP_H
#define GAMESHOW_HOOP_H

#include "scene.h"

enum {
    HOOP_FRAMES = 5 * FRAMES_PER_SECOND,
    BALL_X = 318,
    BALL_Y = 412,
    BALL_RADIUS = 17,
    RIM_LEFT = 630,
    RIM_RIGHT = 686,
    RIM_Y = 285,
    BOARD_X = 698,
    BOARD_TOP = 190,
    BOARD_BOTTOM = 305
};

typedef struct ball {
    vec2 position, velocity; /* in canvas units and seconds */
    float angle, spin;
} ball;

typedef struct hoop {
    ball ball;
    bool thrown;
    vec2 aim;
    int32_t thrown_at; /* by the scene's clock */
    int32_t frames_left;
    bool touched_rim;
} hoop;

/* What can happen to the ball in a frame, as bits. */
enum {
    BALL_HIT_RIM = 1,
    BALL_HIT_WALL = 2,
    BALL_HIT_FLOOR = 4,
    BALL_SCORED = 8
};

ball ball_thrown_at(vec2 aim);
unsigned ball_fly(ball *flying);

#endif
