/* The show together with everyone backstage. The calls fill the slots of a `game`. */
#ifndef GAMESHOW_PRODUCTION_H
#define GAMESHOW_PRODUCTION_H

#include "backstage.h"
#include "hints.h"
#include "show.h"

/* Only `show` is state. The rest outlives rewinds, and reaches the rules only as input. */
typedef struct production {
    gameshow show;
    void *bot_memories[SCENE_COUNT];
    void *director_memories[SCENE_COUNT];

    bot_errand errand;
    uint8_t errand_scene;
    int32_t stuck_ticks;

    hint_notes hints[SCENE_COUNT];
    bool was_failing;
    tas_frame last_frame;
    int32_t rewind_glow; /* ticks for which the picture still looks like a rewinding tape */
} production;

enum {
    REWIND_GLOW_TICKS = 8
};

/* The game's one flag is --start. */
tas_status production_create(const game_setup *setup, tas_state *state, void **self);
void production_destroy(void *self);
tas_status production_step(void *self, const void *input, tas_step *step);
game_result production_result(const void *self);
tas_status production_bot(void *self, tas_timeline *timeline, void *input, game_turn *turn);
tas_status production_direct(void *self, tas_timeline *timeline, void *input, game_turn *turn);
bool production_locks_timeline(const void *self);
game_claim production_claim_click(void *self, vec2 at);

/* The hint on screen, or null. Pointing at the live reaction shows one without spending a frame. */
const char *production_hint(const production *self, bool pointed_at);

#endif
