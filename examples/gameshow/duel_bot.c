#include "backstage.h"
#include "duel.h"

enum {
    REACTION_FRAMES = 40
};

static tas_status play(const void *self, backstage *bot) {
    const duel_state *duel = self;
    const show_state *show = bot->show;
    if (show->phase == PHASE_FAILED && backstage_ended(bot)) {
        bot_rewind(bot, DUEL_LOADED);
    } else if (show->phase == PHASE_PLAYING && show->clock - REACTION_FRAMES >= duel->signal) {
        bot_click(bot, host_eye(&show->host));
    }
    return TAS_OK;
}

const scene_bot duel_bot = {.play = play};
