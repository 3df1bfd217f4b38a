/* Takes the tutorial as a person would: fail, pause, rewind, step, overwrite. */
#include "backstage.h"
#include "choice.h"

enum {
    READING_FRAMES = 150,
    STEPS = 3
};

typedef struct memory {
    uint8_t wrong;
    bool has_paused;
    int steps;
} memory;

static tas_status play(const void *self, backstage *bot) {
    const choice *round = self;
    memory *learnt = bot->memory;
    const show_state *show = bot->show;
    if (show->phase == PHASE_WON) {
        bot_caption(bot, NULL);
    } else if (show->phase == PHASE_FAILED) {
        learnt->wrong = round->wrong;
        if (learnt->has_paused) {
            bot_caption(bot, "Rewinding to before the click");
            bot_rewind(bot, round->picked_at > STEPS ? round->picked_at - STEPS : 0);
        } else if (show->phase_clock >= FAILURE_FRAMES - 30) {
            learnt->has_paused = true;
            bot_caption(bot, "Paused");
            bot_pause(bot, 90);
        }
    } else if (learnt->wrong == ANSWER_NONE) {
        if (show->clock >= READING_FRAMES) {
            bot_click(bot, area_center(answer_button(ANSWER_HALF_FULL)));
        }
    } else if (learnt->steps++ < STEPS) {
        bot_caption(bot, "Stepping, a frame at a time");
        bot_advance(bot, 40);
    } else {
        bot_click(bot, area_center(answer_button(other_answer((answer)learnt->wrong))));
    }
    return TAS_OK;
}

const scene_bot choice_bot = {.memory_size = sizeof(memory), .play = play};
