#include "backstage.h"
#include "duck.h"

enum {
    ADVANCE_TICKS = 12,
    LISTENING_FRAMES = 110
};

typedef struct duck_memory {
    bool knows_better;
} duck_memory;

static tas_status play(const void *self, backstage *bot) {
    const duck_state *duck = self;
    const show_state *show = bot->show;
    duck_memory *memory = bot->memory;
    if (show->phase == PHASE_FAILED && duck->shot == SHOT_UNFIRED && !backstage_ended(bot)) {
        if (show->phase_clock >= LISTENING_FRAMES - 30) {
            bot_caption(bot, "His eye is shut. Now!");
            bot_click(bot, host_eye(&show->host));
        }
    } else if (show->phase == PHASE_FAILED && show->phase_clock >= LISTENING_FRAMES) {
        memory->knows_better = true;
        bot_caption(bot, "Not the duck, then. Rewind, and hold fire.");
        bot_rewind(bot, DUCK_APPEARS - 40);
    } else if (!memory->knows_better && duck->shot == SHOT_UNFIRED && duck_is_up(show->clock)) {
        bot_caption(bot, "Sixteen frames is plenty, one at a time.");
        if (show->clock == DUCK_APPEARS + DUCK_FRAMES / 2) {
            bot_click(bot, duck_position(duck, show->clock));
        }
        bot_advance(bot, ADVANCE_TICKS);
    }
    return TAS_OK;
}

const scene_bot duck_bot = {.memory_size = sizeof(duck_memory), .play = play};
