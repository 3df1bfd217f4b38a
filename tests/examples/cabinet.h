/* A game on a timeline, with no player around it. */
#ifndef TESTS_CABINET_H
#define TESTS_CABINET_H

#include "player/game.h"
#include "support/support.h"

typedef struct cabinet {
    const game *game;
    void *self;
    tas_state *state;
    tas_timeline *timeline;
} cabinet;

/* With no timeline yet: the test may arrange the world, or load a savestate. */
static inline cabinet cabinet_open(const game *played, uint64_t seed) {
    cabinet made = {.game = played};
    REQUIRE_OK(tas_state_create(&(tas_state_desc){.game = played->name}, &made.state));
    REQUIRE_OK(played->create(&(game_setup){.seed = seed}, made.state, &made.self));
    return made;
}

static inline void cabinet_close(cabinet *open) {
    tas_timeline_destroy(open->timeline);
    tas_state_destroy(open->state);
    open->game->destroy(open->self);
}

static inline void cabinet_record(cabinet *open, const void *input) {
    if (!open->timeline) {
        tas_timeline_desc desc = {.state = open->state,
                                  .step = open->game->step,
                                  .user = open->self,
                                  .input_size = open->game->input_size,
                                  .input_fields = open->game->input_fields,
                                  .input_field_count = open->game->input_field_count};
        REQUIRE_OK(tas_timeline_create(&desc, &open->timeline));
    }
    REQUIRE_OK(tas_timeline_record(open->timeline, input));
}

static inline void cabinet_let_bot_play(cabinet *open, int frames) {
    for (int frame = 0; frame < frames; frame++) {
        uint64_t input[4] = {0};
        game_turn turn = TURN_PLAY;
        REQUIRE_OK(open->game->bot(open->self, open->timeline, input, &turn));
        cabinet_record(open, input);
    }
}

static inline uint64_t cabinet_hash(const cabinet *open) {
    uint64_t hash;
    REQUIRE_OK(tas_state_hash(open->state, &hash));
    return hash;
}

/* Through a savestate, which holds only what the field tables describe. */
static inline tas_status cabinet_copy(cabinet *to, const cabinet *from) {
    static uint8_t bytes[1 << 16];
    size_t size;
    REQUIRE_OK(tas_state_save(from->state, bytes, sizeof bytes, &size));
    return tas_state_load(to->state, bytes, size);
}

/* A field that the tables leave out makes the copy go its own way. */
static inline void cabinet_require_savestates_suffice(const game *played) {
    cabinet original = cabinet_open(played, 1);
    for (int i = 0; i < 60; i++) {
        cabinet copy = cabinet_open(played, 2);
        REQUIRE_OK(cabinet_copy(&copy, &original));
        cabinet_let_bot_play(&copy, 77);
        cabinet_let_bot_play(&original, 77);
        REQUIRE(cabinet_hash(&copy) == cabinet_hash(&original), "copy %d differs", i);
        cabinet_close(&copy);
    }
    cabinet_close(&original);
}

#endif
