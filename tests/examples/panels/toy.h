/* Two small games for the panels to show: one with a pointer, and one with many controls. */
#ifndef TESTS_PANELS_TOY_H
#define TESTS_PANELS_TOY_H

#include "player/game.h"

enum {
    TOY_LEFT,
    TOY_RIGHT,
    TOY_QUIT,
    TOY_STICK,
    TOY_CLICK,
    TOY_X,
    TOY_Y,
    TOY_WIDE_BUTTONS = 40,
    TOY_LAG_PERIOD = 17
};

typedef struct toy_input {
    bool left, right, quit;
    int8_t stick;
    bool click;
    int16_t x, y;
} toy_input;

typedef struct toy {
    struct toy_world {
        int32_t position, ticks;
        int16_t target[2];
    } world;
    uint8_t memory[4096]; /* an opaque block, listed after the world */

    /* Outside the state. */
    bool locked;
    game_claim claim;
    double seconds_to_save;
    int saves;
} toy;

extern const game toy_game, toy_wide_game;

#endif
