/* Three reels, too fast for the eye. The trick is frame advance. */
#include "reels.h"

enum {
    REEL_COUNT = 3,
    FRAMES_PER_SYMBOL = 3
};

static void enter(void *self, show_state *show) {
    reels_start(self, REEL_COUNT, FRAMES_PER_SYMBOL, show);
    show_say(show, MOOD_CHEERY, "Each click stops a reel. Three of a kind wins. It's all skill!");
}

static bool has_pair(const slot_machine *machine) {
    reel_symbol first = reel_showing(&machine->reels[0]);
    reel_symbol second = reel_showing(&machine->reels[1]);
    reel_symbol third = reel_showing(&machine->reels[2]);
    return first == second || second == third || first == third;
}

static tas_status step(void *self, const show_input *input, show_state *show) {
    slot_machine *machine = self;
    if (!reels_step(machine, input, show)) {
        return TAS_OK;
    }
    if (reels_matching(machine) == REEL_COUNT) {
        show_sound(show, SOUND_JACKPOT);
        show_win(show, MOOD_SHOCKED, "A jackpot?! I didn't know it had coins in it!");
    } else if (has_pair(machine)) {
        show_fail(show, MOOD_LAUGHING, "Two out of three! Which, rounded down, is nothing!");
    } else {
        show_fail(show, MOOD_LAUGHING, "A lovely assortment! Sadly, we don't pay for variety.");
    }
    return TAS_OK;
}

static const char *hint(const void *self, const show_state *show, int level) {
    static const char *const hints[HINT_LEVELS] = {
        "Twenty symbols a second? Nobody could time that. Not at full speed, anyway.",
        "If I pause and step a frame at a time, the reels barely crawl.",
        "Go back, pause, step until my symbol is on the line, then click. The same for each reel.",
    };
    (void)self;
    (void)show;
    return hints[level];
}

const scene_rules slots_rules = {
    .name = "slots",
    .title = "Reel Deal",
    .size = sizeof(slot_machine),
    .fields = slot_machine_fields,
    .field_count = TAS_COUNT(slot_machine_fields),
    .is_sound = slot_machine_is_sound,
    .enter = enter,
    .step = step,
    .hint = hint,
};
