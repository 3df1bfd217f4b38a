/* The whole show as a game: its blocks and its step function. */
#ifndef GAMESHOW_SHOW_H
#define GAMESHOW_SHOW_H

#include "scene.h"

enum {
    SHOW_VERSION = 1,
    SHOW_INPUT_FIELD_COUNT = 4
};

typedef struct gameshow {
    show_state state;
    void *blocks[SCENE_COUNT];
} gameshow;

extern const tas_field show_input_fields[SHOW_INPUT_FIELD_COUNT];
extern const scene_rules *const running_order[SCENE_COUNT];

/* Adds its blocks to `state`, so it must not move afterwards. `start` names one scene to run alone,
 * or is null. Close it even if this fails. */
tas_status show_open(gameshow *show, uint64_t seed, const char *start, tas_state *state);
void show_close(gameshow *show);

/* A tas_step_fn, whose `user` is the gameshow. An event is one byte: a sound_id. */
tas_status show_step(void *user, const void *input, tas_step *step);

bool show_is_won(const show_state *show);
/* Whether the timeline ends here, after a failure or after the last scene. */
bool show_is_over(const show_state *show);
/* Whether the curtain closes at the end of this scene. */
bool show_curtain_follows(const show_state *show);

#endif
