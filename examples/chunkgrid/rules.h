/* Chunkgrid's state and input. */
#ifndef CHUNKGRID_RULES_H
#define CHUNKGRID_RULES_H

#include "moves.h"

#define CHUNKGRID_NAME "chunkgrid"

enum {
    CHUNKGRID_VERSION = 1,
    FULL_POWER = 4,
    CROWN_POINTS = 9000,
    MOST_STREAK = 5,
    SIGHT = 10, /* chunks are made this near */
    WAKING = 4, /* enemies move this near */
    STIRRED = WAKING + LONGEST_MOVE,
    STIRRED_SIDE = 2 * STIRRED + 1,
    MOURNING_TICKS = 30 /* before a lost game can be restarted */
};

/* Where things are on the canvas, which gives a click its meaning. The view follows the stomper. */
enum {
    CELL_PITCH = 54,
    STOMPER_X = 400,
    STOMPER_Y = 290,
    GAIT_BAR_LEFT = 14,
    GAIT_BAR_TOP = 532,
    GAIT_BUTTON_PITCH = 128
};

typedef struct chunkgrid_input {
    bool up, right, down, left, start;
    bool gait[GAIT_COUNT];
    bool undo; /* for chunkgrid_undo(): the step never sees it */
    bool click;
    int16_t x, y;
} chunkgrid_input;

typedef enum trek_phase {
    TREK_TITLE,
    TREK_PLAYING,
    TREK_FLAT,
    TREK_CAUGHT,
    TREK_PHASE_COUNT
} trek_phase;

/* All but the world. */
typedef struct trek {
    tas_random random;
    uint32_t clock;
    uint32_t turned_at; /* the clock after the latest turn; 0 before the first */
    uint32_t turns, score, best;
    spot at;
    uint8_t phase, power, gait, streak;

    /* What the latest turn did, for drawing. */
    spot hop;
    uint8_t landed_on;
    uint32_t gained;
    uint8_t arrivals[STIRRED_SIDE * STIRRED_SIDE]; /* around the stomper: an enemy's move, plus 1 */
    uint8_t prize; /* the latest gait won; GAIT_COUNT is the crown */
    uint32_t prize_at;
} trek;

typedef struct chunkgrid {
    trek trek;
    chunk_grid world;
} chunkgrid;

typedef enum chunkgrid_sound {
    NOISE_HOP,
    NOISE_LAST_HOP,
    NOISE_BUMP,
    NOISE_BATTERY,
    NOISE_STOMP,
    NOISE_GAIT,
    NOISE_UNLOCK,
    NOISE_CROWN,
    NOISE_FLAT,
    NOISE_CAUGHT,
    NOISE_START,
    NOISE_COUNT
} chunkgrid_sound;

extern const tas_field chunkgrid_input_fields[10];

/* `self` starts as zeros. Free its world afterwards, even if this fails. */
tas_status chunkgrid_begin(chunkgrid *self, uint64_t seed);
tas_status chunkgrid_add_blocks(chunkgrid *self, tas_state *state);
tas_status chunkgrid_step(void *self, const void *input, tas_step *step);
/* One turn, in silence, onto a cell that is no gap. */
void chunkgrid_hop(chunkgrid *self, spot hop);
/* Takes back the latest turn, if there is one. */
tas_status chunkgrid_undo(const chunkgrid *self, tas_timeline *timeline);

/* What the bot would press. It needs only the state. */
chunkgrid_input chunkgrid_bot(const chunkgrid *self);

/* How many gaits a score has unlocked. */
int chunkgrid_gait_count(uint32_t score);
/* Which cell a point of the canvas is over, counted from the stomper's. */
spot chunkgrid_cell_under(int32_t x, int32_t y);

/* `offset` is from the stomper, and within STIRRED of it. */
static inline int arrival_index(spot offset) {
    return (offset.y + STIRRED) * STIRRED_SIDE + offset.x + STIRRED;
}

#endif
