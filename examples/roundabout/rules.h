/* Roundabout: drive home, and find that home is one roundabout further. */
#ifndef ROUNDABOUT_RULES_H
#define ROUNDABOUT_RULES_H

#include "car.h"
#include "player/game.h"

#define ROUNDABOUT_SKID_SLIP 4.5f

enum {
    ROUNDABOUT_GOAL = 20,        /* homes */
    ROUNDABOUT_REPAIR_EVERY = 3, /* homes */
    ROUNDABOUT_MOST_DENTS = 5,
    ROUNDABOUT_SAFE_FRAMES = 90, /* after a crash */
    ROUNDABOUT_RESTART_WAIT = 60,
    ROUNDABOUT_SKIDS = 128
};

typedef enum roundabout_phase {
    ROUNDABOUT_TITLE,
    ROUNDABOUT_DRIVING,
    ROUNDABOUT_WON,
    ROUNDABOUT_LATE,
    ROUNDABOUT_WRITTEN_OFF
} roundabout_phase;

/* What can happen. Each has a sound. */
typedef enum roundabout_event {
    ROUNDABOUT_START,
    ROUNDABOUT_HOME,
    ROUNDABOUT_CRASH,
    ROUNDABOUT_KERB,
    ROUNDABOUT_SCREECH,
    ROUNDABOUT_PURR,
    ROUNDABOUT_ROAR,
    ROUNDABOUT_TICK,
    ROUNDABOUT_VICTORY,
    ROUNDABOUT_DEFEAT,
    ROUNDABOUT_EVENTS
} roundabout_event;

typedef struct skid {
    float x, y, heading;
    uint32_t made_at;
} skid;

/* All that has a fixed size. Times are readings of `clock`. */
typedef struct journey {
    car car;
    float camera_x, camera_y;
    grid_exit home;
    tas_random random;
    uint32_t clock, deadline, score, best;
    uint32_t award;                          /* the points that the last home gave */
    uint32_t happened_at[ROUNDABOUT_EVENTS]; /* 0 for never; the animations run from these */
    uint8_t phase, homes, dents, next_skid;
    skid skids[ROUNDABOUT_SKIDS]; /* in the state, so that a rewind takes them off the road */
} journey;

typedef struct roundabout_world {
    journey trip;
    grid town;
} roundabout_world;

/* It has no `draw`, so that it links without a canvas; main() adds that. */
extern const game roundabout_game;

tas_status roundabout_create(const game_setup *setup, tas_state *state, void **self);
void roundabout_destroy(void *self);
tas_status roundabout_step(void *self, const void *input, tas_step *step);
car_controls roundabout_bot(const roundabout_world *world);

/* Starts again from one roundabout. False if memory ran out. */
bool roundabout_reset(roundabout_world *world);
/* Frames since the event last happened; a great many if it never has. */
uint32_t roundabout_since(const journey *trip, roundabout_event event);
/* The point that is `distance` out from the exit's roundabout. */
vec2 roundabout_exit_point(grid_exit way, float distance);
/* Where a car of the traffic is, or will be in so many frames. */
vec2 roundabout_traffic_point(const roundabout *of, const traffic_car *other, float frames);

#endif
