/* Floodfill's state and input. */
#ifndef FLOODFILL_RULES_H
#define FLOODFILL_RULES_H

#include "flood.h"

#include <tasline/tasline.h>

#define FLOODFILL_NAME "floodfill"

enum {
    FLOODFILL_VERSION = 1,
    FLOODFILL_PLAYERS = 2,
    MOST_LEVELS = 8,
    MOST_ENEMIES = 12,
    MOST_BURSTS = 12,
    MOST_LIVES = 5,
    LEVEL_NAME_SIZE = 48,
    TICKS_PER_SECOND = 60,
    READY_TICKS = 100,
    CLEARED_TICKS = 170,
    RESTART_TICKS = 45, /* before a key can close the last screen */
    STUN_TICKS = 50,
    SHIELD_TICKS = 170 /* from being hit, so the stun is part of it */
};

typedef struct pad {
    bool up, right, down, left, start;
} pad;

typedef struct floodfill_input {
    pad players[FLOODFILL_PLAYERS];
    bool connected[FLOODFILL_PLAYERS]; /* a match fills it in; on a timeline it stays blank */
} floodfill_input;

typedef enum enemy_kind {
    ENEMY_NONE,
    ENEMY_CRAWLER, /* wanders, and keeps to the dark if it can */
    ENEMY_MUNCHER, /* seeks lit panels and puts them out */
    ENEMY_HUNTER,  /* follows the nearest player */
    ENEMY_KIND_COUNT
} enemy_kind;

typedef struct level {
    char name[LEVEL_NAME_SIZE];
    uint8_t tiles[BOARD_CELLS];
    uint8_t starts[FLOODFILL_PLAYERS];
    uint8_t enemy_kinds[MOST_ENEMIES], enemy_cells[MOST_ENEMIES];
    uint8_t goal; /* the percentage of panels to light */
    uint16_t seconds;
} level;

typedef struct campaign {
    level levels[MOST_LEVELS];
    uint8_t count;
} campaign;

/* Somebody on the way to `cell`, who gets there in `stride` ticks. A whole step takes `pace`. */
typedef struct walker {
    uint8_t cell, heading, stride, pace;
} walker;

typedef struct lamplighter {
    walker body;
    bool joined, connected;
    uint8_t held; /* a bit for each heading */
    uint8_t wish; /* the same, for a press that waits for the step to end */
    uint8_t shield;
    uint32_t score;
} lamplighter;

typedef struct enemy {
    walker body;
    uint8_t kind;
} enemy;

typedef enum burst_kind {
    BURST_NONE,
    BURST_FILL,
    BURST_ZAP,
    BURST_HURT,
    BURST_KIND_COUNT
} burst_kind;

/* Sparks and a number are drawn from its age, so they rewind at no cost. */
typedef struct burst {
    uint8_t kind, cell;
    uint32_t points, born;
} burst;

typedef enum shift_phase {
    SHIFT_TITLE,
    SHIFT_READY,
    SHIFT_PLAYING,
    SHIFT_CLEARED,
    SHIFT_LOST,
    SHIFT_WON,
    SHIFT_PHASE_COUNT
} shift_phase;

/* A night's work: all that changes in play. */
typedef struct shift {
    tas_random random;
    uint32_t clock, phase_began, ticks_left, best;
    uint8_t phase, level, lives, next_burst;
    uint8_t tiles[BOARD_CELLS];
    uint32_t changed_at[BOARD_CELLS]; /* by the clock; a fill dates panels ahead, as a ripple */
    lamplighter players[FLOODFILL_PLAYERS];
    enemy enemies[MOST_ENEMIES];
    burst bursts[MOST_BURSTS];
} shift;

typedef struct floodfill {
    campaign campaign;
    shift shift;
} floodfill;

typedef enum floodfill_sound {
    HEAR_LIGHT,
    HEAR_FILL,
    HEAR_ZAP,
    HEAR_MUNCH,
    HEAR_HURT,
    HEAR_JOIN,
    HEAR_READY,
    HEAR_HURRY,
    HEAR_CLEARED,
    HEAR_LOST,
    HEAR_WON,
    HEAR_COUNT
} floodfill_sound;

extern const tas_field floodfill_input_fields[2];

/* Shows the title over the first level. The campaign must be filled in, or else be left zero until
 * a movie or a savestate brings one. */
void floodfill_begin(floodfill *self, uint64_t seed);
tas_status floodfill_add_blocks(floodfill *self, tas_state *state);
tas_status floodfill_step(void *self, const void *input, tas_step *step);

/* What the bot would press for one player. It needs only the state. */
pad floodfill_bot(const floodfill *self, int player);

/* How many lit panels clear a level. */
int floodfill_goal(const level *played);
uint32_t floodfill_score(const shift *now);
uint32_t floodfill_seconds_left(const shift *now);

/* Where a walker is along one axis, in 256ths of a cell. */
int floodfill_x(const walker *body);
int floodfill_y(const walker *body);

/* Starts a step, if there is something to stand on. */
bool floodfill_walk(walker *body, const uint8_t *tiles, int way);
/* Starts an enemy's next step. */
void floodfill_steer(shift *now, enemy *steered);

#endif
