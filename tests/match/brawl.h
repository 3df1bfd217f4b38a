/* A game for up to eight, in which every byte of every input leaves a lasting mark. */
#ifndef TESTS_MATCH_BRAWL_H
#define TESTS_MATCH_BRAWL_H

#include <tasline/tasline.h>

enum {
    BRAWL_FRAMES = 12000, /* the longest match whose sounds are checked */
    BRAWL_LONGEST_TRAIL = 24,
    BRAWL_ECHO = 99 /* the "player" of a sound that is alike for every shot */
};

/* 64 bytes, and some padding. */
typedef struct brawl_pad {
    bool fire;
    int16_t stick;
    uint8_t gesture[61];
} brawl_pad;

typedef struct brawl_input {
    bool connected[TAS_MATCH_MAX_PLAYERS];
    brawl_pad pads[TAS_MATCH_MAX_PLAYERS];
} brawl_input;

typedef struct brawl_world {
    uint64_t mix;
    int32_t health[TAS_MATCH_MAX_PLAYERS];
    uint8_t floor[256];
} brawl_world;

typedef struct brawl_sound {
    uint8_t player;
    uint8_t pitch;
} brawl_sound;

/* Zero is the ordinary game. */
typedef struct brawl_options {
    const char *game;
    uint32_t version;
    const tas_allocator *allocator;
    uint64_t first_mix;
    size_t scenery_size;    /* a block of noise, to make snapshots large */
    bool weathers;          /* the first step changes all of the scenery */
    bool tracks_scenery;    /* so that a large one is not scanned on each frame */
    tas_frame ends_after;   /* it ends with the first shot from this frame on */
    tas_frame bug_at;       /* this state gets a wrong health[2] */
    tas_frame fails_at;     /* the step from this frame fails once, halfway */
    bool has_heap;          /* with a running total in it */
    bool refuses_snapshots; /* by its world's check */
    bool leaks_a_global;    /* the step depends on how often it has run */
} brawl_options;

typedef struct brawl {
    brawl_options options;
    brawl_world world;
    uint16_t trail[BRAWL_LONGEST_TRAIL];
    size_t trail_length;
    uint8_t *scenery;
    tas_state *state;
    tas_heap *heap;
    uint64_t *total;
    uint64_t steps;
    uint64_t saves;
    uint64_t confirmed_steps;
    uint64_t rewinds;      /* steps that did not follow on from the one before */
    tas_frame first_frame; /* that it stepped from */
    tas_frame next_frame;
} brawl;

extern const tas_field brawl_input_fields[2];

/* Stop it even if this fails. */
tas_status brawl_start(brawl *game, const brawl_options *options);
void brawl_stop(brawl *game);
tas_status brawl_step(void *user, const void *input, tas_step *step);

/* What a player presses at a frame. It changes every `hold` frames, or with 0 never. */
brawl_pad brawl_bot(uint64_t seed, uint32_t player, tas_frame frame, tas_frame hold, bool gestures);

uint64_t brawl_scramble(uint64_t bits);

#endif
