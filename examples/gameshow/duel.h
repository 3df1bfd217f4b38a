/* One cork each, and nobody can rewind. At the signal the host drops his shield and leaps. */
#ifndef GAMESHOW_DUEL_H
#define GAMESHOW_DUEL_H

#include "scene.h"

enum {
    DUEL_LOADED = 330, /* by the show's clock; until then clicks do nothing */
    DUEL_LEAP_FRAMES = 14,
    DUEL_DRAW_FRAMES = 75 /* from the signal to his shot */
};

typedef enum duel_outcome {
    DUEL_UNDECIDED,
    DUEL_TOO_SOON,
    DUEL_MISSED,
    DUEL_TOO_SLOW,
    DUEL_HIT
} duel_outcome;

typedef struct duel_state {
    int32_t signal; /* by the show's clock */
    float leap_x, leap_y;
    uint8_t outcome;
    int32_t decided_at;
    float shot_x, shot_y;
} duel_state;

#endif
