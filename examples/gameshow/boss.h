/* The host takes the timeline. The contestant floats, and moves only by recoil; spikes wind up and
 * dash; the eye is shielded. His hand is on the timeline, and can be shot. */
#ifndef GAMESHOW_BOSS_H
#define GAMESHOW_BOSS_H

#include "scene.h"

/* By the show's clock. */
enum {
    BOSS_GRABS = 50,         /* from here on the timeline is his */
    BOSS_TAKE_STARTS = 330,  /* where he rewinds to, and the frame that carries his note */
    BOSS_SPIKES_START = 420, /* a breath after each rewind */
    BOSS_GLOAT_FRAMES = 90   /* from a death to his rewind */
};

enum {
    ARENA_LEFT = PLAY_LEFT,
    ARENA_RIGHT = PLAY_RIGHT,
    ARENA_TOP = PLAY_TOP,
    ARENA_BOTTOM = STAGE_FLOOR,
    CONTESTANT_RADIUS = 22,
    SHIELD_RADIUS = 88,
    HAND_RADIUS = 44,
    HAND_WOUNDS = 6, /* as many as it takes */
    HAND_FLINCH_FRAMES = 120,
    MOST_REWINDS = 15, /* that he keeps count of */
    MOST_CORKS = 8,
    MOST_SPARKS = 8,
    SPARK_FRAMES = 36,
    MOST_SPIKES = 4,
    SPIKE_RADIUS = 17,
    SPIKE_ARRIVAL_FRAMES = 40,
    SPIKE_LOCKED_FRAMES = 34 /* the end of a wind-up, in which its aim no longer follows */
};

typedef struct body {
    vec2 position, velocity;
} body;

typedef struct cork_state {
    body body;
    bool flying;
} cork_state;

typedef enum spike_phase {
    SPIKE_AWAY,
    SPIKE_ARRIVING,
    SPIKE_WINDING_UP,
    SPIKE_DASHING, /* the only phase in which it hurts */
    SPIKE_STUCK
} spike_phase;

typedef struct spike_state {
    vec2 position, heading;
    uint8_t phase;
    int32_t frames_left; /* of the phase */
} spike_state;

typedef enum spark_kind {
    SPARK_WALL,
    SPARK_BLOCKED,
    SPARK_SPIKE,
    SPARK_HAND,
    SPARK_DEATH
} spark_kind;

typedef struct spark_state {
    vec2 position;
    uint8_t kind;
    uint8_t frames_left;
} spark_state;

typedef struct boss_state {
    body contestant;
    vec2 aim; /* of the last shot */
    uint8_t reload;
    cork_state corks[MOST_CORKS];
    spike_state spikes[MOST_SPIKES];
    spark_state sparks[MOST_SPARKS];
    vec2 hand;
    int32_t hand_away; /* frames until it reaches in again */
    uint8_t rewinds, wounds;
    uint8_t blocked_shots;
    uint8_t shake; /* frames left */
} boss_state;

/* For the host's column after a rewind. His hand is outside time, so its wounds stay, and he counts
 * the takes. */
uint8_t boss_note(const boss_state *boss);
/* Whether the hand has been hit, and is clenched against the next cork. */
bool boss_hand_flinches(const boss_state *boss);
/* Where the hand hovers when it is not away. */
vec2 boss_hand_post(int32_t clock);
/* It grows with each rewind, as he tires. */
int32_t boss_wind_up_frames(const boss_state *boss);

/* Returns whether one of them hit the contestant. */
bool boss_step_spikes(boss_state *boss, show_state *show);
/* Returns whether there was a spike at `point` to pop. */
bool boss_pop_spike(boss_state *boss, vec2 point, show_state *show);
/* Replaces the oldest. */
void boss_add_spark(boss_state *boss, spark_kind kind, vec2 position);

#endif
