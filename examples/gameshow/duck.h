/* One duck, one bullet. The only winning shot is at the host, while he laughs with his eye shut. */
#ifndef GAMESHOW_DUCK_H
#define GAMESHOW_DUCK_H

#include "scene.h"

enum {
    DUCK_APPEARS = 240, /* by the show's clock */
    DUCK_FRAMES = 16,
    DUCK_TOO_LATE = DUCK_APPEARS + DUCK_FRAMES + 40,
    DUCK_RADIUS = 46
};

typedef enum duck_shot {
    SHOT_UNFIRED,
    SHOT_MISSED,
    SHOT_HIT_DUCK,
    SHOT_SEEN, /* at the host, with his eye open */
    SHOT_UNSEEN
} duck_shot;

typedef struct duck_state {
    float lane; /* where the duck comes up */
    uint8_t shot;
    float shot_x, shot_y;
    int32_t shot_at; /* by the show's clock */
} duck_state;

/* In the state whose clock reads `clock`: whether the duck is up, and where. */
bool duck_is_up(int32_t clock);
vec2 duck_position(const duck_state *duck, int32_t clock);

#endif
