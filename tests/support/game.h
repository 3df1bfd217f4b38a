/* A small game for tests: a described block, a callback block that grows and shrinks, lag frames,
 * an ending, events, and faults on request. Its rules also run without the library, as a model. */
#ifndef TESTS_GAME_H
#define TESTS_GAME_H

#include "support/support.h"

#include <tasline/timeline.h>

enum {
    BUTTON_GROW = 1,   /* lengthens the trail by one */
    BUTTON_SHRINK = 2, /* shortens it by one */
    BUTTON_SOUND = 4,  /* emits the new `mix` as an event */
    BUTTON_LAG = 8,    /* makes a lag frame */
    BUTTON_FLOOD = 16, /* lengthens the trail to its limit */
    BUTTON_DRAIN = 32, /* empties it */
    BUTTON_QUIT = 64,  /* ends the game */
    TRAIL_LIMIT = 65536
};

/* Budgets: one that a thousand frames overflow, and one that holds none. */
enum {
    SMALL_BUDGET = 280000,
    NO_ROOM = 100
};

/* It has a byte of padding. */
typedef struct game_input {
    uint8_t buttons;
    int16_t stick;
} game_input;

typedef struct game_world {
    uint64_t mix; /* of every input so far */
    int32_t x;
    float speed;
    uint8_t tiles[2048];
} game_world;

typedef struct game_data {
    game_world world;
    size_t trail_length;
    uint32_t trail[TRAIL_LIMIT];
} game_data;

typedef struct test_game {
    game_data data;
    counter memory;
    tas_state *state;
    tas_timeline *timeline;

    int64_t steps; /* how often the step function has run */
    int64_t shown_steps;
    tas_frame last_shown; /* the frame of the latest step, if it was shown */

    /* Faults. A failing step first writes half of the state. */
    int64_t failing_step;    /* the value of `steps` that fails; 0 for none */
    tas_frame failing_frame; /* the step from this frame always fails */
    bool saves_fail;
    bool loads_fail;
    tas_frame leaks_from; /* from this frame on, `x` depends on `steps`, which is not registered */
    void (*during_step)(struct test_game *game, const void *input, tas_step *step);
} test_game;

void game_reset(game_data *data);
void game_advance(game_data *data, game_input input);
bool game_equal(const game_data *one, const game_data *other);

/* Any stick, and any of the first four buttons. */
game_input game_random_input(uint64_t *seed);

/* A game with its state registered, on the counting allocator `memory`. */
test_game *game_create(void);
tas_timeline_desc game_timeline_desc(test_game *game);

/* The same, under a timeline. */
test_game *game_start(size_t budget, bool seek_shows_step);

/* Destroys the timeline and the state, and requires that they leave nothing allocated. */
void game_destroy(test_game *game);

void game_record_random(test_game *game, tas_frame count, uint64_t seed);

/* Whether the live state equals a fresh replay of the timeline's inputs up to its playhead. */
bool game_obeys_the_law(const test_game *game);

#endif
