#include "backstage.h"

static tas_status play(const void *self, backstage *bot) {
    (void)self;
    if (bot->show->phase == PHASE_PLAYING && bot->show->clock >= 3 * FRAMES_PER_SECOND) {
        bot_click(bot, (vec2){485, 432});
    }
    return TAS_OK;
}

const scene_bot title_bot = {.play = play};
