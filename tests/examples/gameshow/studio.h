/* The show on a timeline with no window, ticked as the player ticks it. Failures fail the test. */
#ifndef TESTS_GAMESHOW_STUDIO_H
#define TESTS_GAMESHOW_STUDIO_H

#include "gameshow/backstage.h"
#include "support/support.h"

typedef struct studio {
    struct production *production;
    tas_state *state;
    tas_timeline *timeline;
    const show_state *show;
    uint32_t heard; /* a bit for each sound that was delivered; tests may clear it */
} studio;

/* `start` is as for --start, or null for the whole show. It plays on until the curtain is open, so
 * that the scene's clock reads 0. */
studio studio_open(const char *start, uint64_t seed);
void studio_close(studio *set);

const void *studio_block(const studio *set, scene_id scene);
tas_frame studio_frame(const studio *set);
uint64_t studio_hash(const studio *set);
game_result studio_result(const studio *set);
bool studio_locked(const studio *set);
bool studio_ended(const studio *set);
bool studio_heard(const studio *set, sound_id id);
/* Whether the host's line contains `words`. */
bool studio_says(const studio *set, const char *words);
/* The hint that is on screen, or null. */
const char *studio_hint(const studio *set);

/* One tick: the director's, and then `input` is recorded, unless the director took the turn or the
 * timeline has ended. */
void studio_tick(studio *set, show_input input);
void studio_click(studio *set, vec2 point);
void studio_wait(studio *set, int ticks);
/* Ticks while paused. */
void studio_hold(studio *set, int ticks);
/* Waits until the scene is won or failed, and tells which. */
show_phase studio_await_verdict(studio *set);
void studio_seek(studio *set, tas_frame frame);

/* One tick with the bot at the controls. False once it is done. */
bool studio_bot_tick(studio *set);
void studio_run_bot(studio *set);
/* The movie, saved and played in a fresh show with no director, reaches the same state. */
void studio_require_replay(studio *set);

#endif
