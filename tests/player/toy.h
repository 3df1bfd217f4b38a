/* A small game that uses all that the player offers. */
#ifndef TESTS_PLAYER_TOY_H
#define TESTS_PLAYER_TOY_H

#include "player/game.h"

enum {
    TOY_LEFT,
    TOY_RIGHT,
    TOY_HOP
};

enum {
    TOY_CLIFF = -20, /* walking here loses, and ends the game */
    TOY_GOAL = 100
};

typedef struct toy_input {
    bool left, right, hop, click;
    int16_t x, y;
} toy_input;

typedef struct toy_state {
    int32_t place, hops, clicks;
    int16_t x, y;
    uint64_t seed;
} toy_state;

typedef struct toy {
    toy_state state;
    bool flaky;
    int32_t steps;
    bool bot_went_back;
} toy;

/* It has no drawing. Its bot walks right for ever. */
extern const game toy_game;
/* Its bot goes back once, and stops at the goal. */
game toy_that_rewinds(void);

#endif
