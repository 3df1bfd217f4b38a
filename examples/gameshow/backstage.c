#include "backstage.h"

#include "show.h"

enum {
    LONGEST_REWIND_TICKS = 50
};

tas_frame backstage_frame(const backstage *crew, int32_t clock) {
    return tas_timeline_frame(crew->timeline) - crew->show->clock + clock;
}

bool backstage_ended(const backstage *crew) {
    return crew->show->phase == PHASE_FAILED && show_is_over(crew->show);
}

void bot_click(backstage *bot, vec2 point) {
    *bot->input = (show_input){.x = (int16_t)point.x, .y = (int16_t)point.y, .click = true};
    bot->errand->pointer = point;
    bot->errand->pointer_ticks = BOT_POINTER_TICKS;
}

void bot_pause(backstage *bot, int32_t ticks) {
    *bot->turn = TURN_TAKEN;
    bot->errand->wait = ticks;
}

void bot_advance(backstage *bot, int32_t ticks) {
    bot->errand->wait = ticks;
}

void bot_rewind(backstage *bot, int32_t clock) {
    *bot->turn = TURN_TAKEN;
    bot->errand->rewind_to = backstage_frame(bot, clock);
    bot->errand->rewind_speed = 1 + (bot->show->clock - clock) / LONGEST_REWIND_TICKS;
}

void bot_caption(backstage *bot, const char *caption) {
    bot->errand->caption = caption;
}
