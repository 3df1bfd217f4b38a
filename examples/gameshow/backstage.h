/* Those who stand outside the timeline and remember across rewinds: the bot, and the host when he
 * directs. They read the state, but change it only as a person could, through inputs and seeks. */
#ifndef GAMESHOW_BACKSTAGE_H
#define GAMESHOW_BACKSTAGE_H

#include "player/game.h"
#include "scene.h"

enum {
    BOT_POINTER_TICKS = 30
};

/* What the bot is busy with before its scene is asked again. */
typedef struct bot_errand {
    int32_t wait;        /* ticks */
    tas_frame rewind_to; /* or TAS_NO_FRAME */
    tas_frame rewind_speed;
    const char *caption;
    vec2 pointer; /* its latest click, which shows for `pointer_ticks` more */
    int32_t pointer_ticks;
} bot_errand;

typedef struct backstage {
    const show_state *show;
    void *memory; /* this bot's or director's own: zeros at first, and never rewound */
    tas_timeline *timeline;
    show_input *input; /* about to be recorded, unless the turn is taken */
    game_turn *turn;
    bot_errand *errand; /* null for a director */
} backstage;

/* Called each tick of its scene once the curtain is open: after a win too, and where a failure has
 * ended the timeline. If it does nothing, a blank frame is recorded. */
typedef struct scene_bot {
    size_t memory_size;
    tas_status (*play)(const void *self, backstage *bot);
} scene_bot;

/* Called each tick of its scene, paused or not, and after the bot. */
typedef struct scene_director {
    size_t memory_size;
    tas_status (*tick)(const void *self, backstage *director);
    /* Optional: whether the person's controls on the timeline are locked. */
    bool (*locks_timeline)(const void *self, const show_state *show, const void *memory);
    /* Optional: whether a click off the stage is the scene's, while the timeline is locked. */
    bool (*in_play)(vec2 point);
} scene_director;

extern const scene_bot title_bot, choice_bot, hoop_bot, typing_bot;
extern const scene_bot slots_bot, megaslots_bot, duck_bot, boss_bot, duel_bot;
extern const scene_director choice_director, boss_director, duel_director;

/* The frame at which the scene's clock read `clock`. Not while the curtain opens. */
tas_frame backstage_frame(const backstage *crew, int32_t clock);
/* Whether a failure has ended the timeline at the playhead. */
bool backstage_ended(const backstage *crew);

void bot_click(backstage *bot, vec2 point);
/* Takes this turn, and holds the game still for `ticks` more. */
void bot_pause(backstage *bot, int32_t ticks);
/* Plays this turn, and then holds the game still for `ticks`: frame advance. */
void bot_advance(backstage *bot, int32_t ticks);
/* Takes this turn, and rewinds in plain sight to where the scene's clock read `clock`. */
void bot_rewind(backstage *bot, int32_t clock);
/* Tells the viewer what the bot is up to, until the next caption or scene. Null for nothing. */
void bot_caption(backstage *bot, const char *caption);

#endif
