/* Throws short, then nudges the stored click and looks at the new outcome until the ball is in. */
#include "backstage.h"
#include "hoop.h"

enum {
    AIMING_FRAMES = 70,
    FIRST_X = 411,
    FIRST_Y = 140,
    NUDGE = 6
};

typedef struct memory {
    int nudges;
    bool replaying;
} memory;

static tas_status nudge(const hoop *round, backstage *bot) {
    memory *tried = bot->memory;
    tas_frame here = tas_timeline_frame(bot->timeline);
    show_input throw_input = {
        .click = true, .x = (int16_t)(FIRST_X + NUDGE * ++tried->nudges), .y = FIRST_Y};
    bot_caption(bot, "Nudging the click in the past");
    bot_pause(bot, 35);
    tas_status status =
        tas_timeline_set_input(bot->timeline, backstage_frame(bot, round->thrown_at), &throw_input);
    return status == TAS_OK ? tas_timeline_seek(bot->timeline, here) : status;
}

static tas_status play(const void *self, backstage *bot) {
    const hoop *round = self;
    memory *tried = bot->memory;
    const show_state *show = bot->show;
    if (show->phase == PHASE_FAILED && round->frames_left == 0) {
        bot_rewind(bot, 0);
    } else if (show->phase == PHASE_FAILED && show->phase_clock >= (tried->nudges ? 0 : 60)) {
        return nudge(round, bot);
    } else if (show->phase == PHASE_WON && tried->nudges > 0 && !tried->replaying) {
        tried->replaying = true;
        bot_caption(bot, "That one goes in. Once more, from the top");
        bot_rewind(bot, round->thrown_at);
    } else if (!round->thrown && show->clock >= AIMING_FRAMES) {
        bot_caption(bot, NULL);
        bot_click(bot, (vec2){(float)(FIRST_X + NUDGE * tried->nudges), FIRST_Y});
    }
    return TAS_OK;
}

const scene_bot hoop_bot = {.memory_size = sizeof(memory), .play = play};
