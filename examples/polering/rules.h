/* Pole Ring: flips on the cables above a pedalled train. */
#ifndef POLERING_RULES_H
#define POLERING_RULES_H

#include "player/game.h"
#include "surfer.h"

enum {
    POLERING_WAGONS = 3,
    POLERING_SEATS = 3, /* in a wagon */
    POLERING_GOAL = 5000,
    POLERING_MOST_CHEER = 10,
    POLERING_BALLOON_POINTS = 10,
    POLERING_SCENERY_LENGTH = 16000, /* every layer of the scenery repeats within this */
    POLERING_RESTART_WAIT = 45
};

typedef struct polering_input {
    bool jump, dive;
} polering_input;

typedef enum polering_phase {
    POLERING_TITLE,
    POLERING_RIDING,
    POLERING_OVER
} polering_phase;

/* What can happen. Each has a sound, and the first eight are news that the passengers react to. */
typedef enum polering_event {
    POLERING_ALL_ABOARD,
    POLERING_SINGLE,
    POLERING_DOUBLE,
    POLERING_TRIPLE,
    POLERING_WIPEOUT,
    POLERING_CROW,
    POLERING_YAWN,
    POLERING_GOLDEN_TICKET,
    POLERING_JUMP,
    POLERING_LAND,
    POLERING_POP,
    POLERING_UNCOUPLE,
    POLERING_LAST_STOP,
    POLERING_EVENTS
} polering_event;

/* What a restart resets. */
typedef struct polering_run {
    uint32_t score, jumps;
    uint8_t wagons, cheer, bored;
    bool warned;        /* the last landing was bad: one more costs a wagon */
    uint32_t amused_at; /* when the passengers' patience began to run down */
} polering_run;

/* The whole game, however far it has gone. Times are readings of `clock`. */
typedef struct polering {
    pole_ring ring;
    surfer rider;
    polering_run run;
    float speed, scenery;
    uint32_t clock, best;
    uint32_t happened_at[POLERING_EVENTS]; /* 0 for never; the animations run from these */
    uint8_t phase, news;
    bool jump_held;
} polering;

/* It has no `draw`, so that it links without a canvas; main() adds that. */
extern const game polering_game;

tas_status polering_create(const game_setup *setup, tas_state *state, void **self);
tas_status polering_step(void *self, const void *input, tas_step *step);
polering_input polering_bot(const polering *world);

/* Frames since the event last happened; a great many if it never has. */
uint32_t polering_since(const polering *world, polering_event event);
/* From 1 down to 0, when the passengers yawn. */
float polering_patience(const polering *world);
uint32_t polering_points(int flips);

/* Whether the cable that ends at this pole has such a thing, or had it, and where. */
bool polering_crow(const polering *world, int place, vec2 *at);
bool polering_balloon(const polering *world, int place, vec2 *at);

#endif
