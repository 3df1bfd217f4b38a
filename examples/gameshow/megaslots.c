/* Thirteen reels, of which the last carries nothing but socks. The trick is to see it, and go back
 * to the first. */
#include "reels.h"

enum {
    FRAMES_PER_SYMBOL = 5,
    LAST_REEL = MOST_REELS - 1
};

static void enter(void *self, show_state *show) {
    slot_machine *machine = self;
    reels_start(machine, MOST_REELS, FRAMES_PER_SYMBOL, show);
    machine->reels[LAST_REEL].all_socks = true;
    show_say(show, MOOD_SMUG, "Thirteen reels, all alike. Any symbol you please!");
}

static void heckle(const slot_machine *machine, show_state *show) {
    bool flawless = reels_matching(machine) == machine->stopped;
    bool socks = reel_showing(&machine->reels[0]) == SYMBOL_SOCK;
    if (machine->stopped == 4 && !flawless) {
        show_say(show, MOOD_CHEERY, "Already ruined! But do go on. The ending is the best part.");
    } else if (machine->stopped == 4 && socks) {
        show_say(show, MOOD_WORRIED, "Socks? Nobody picks socks. Who have you been talking to?");
    } else if (machine->stopped == 7 && flawless && !socks) {
        show_say(show, MOOD_SMUG, "Such precision! Such effort! Oh, this is going to be good.");
    }
}

static void judge(const slot_machine *machine, show_state *show) {
    int matching = reels_matching(machine);
    if (matching == MOST_REELS) {
        show_sound(show, SOUND_JACKPOT);
        show_win(show, MOOD_ANGRY, "Thirteen socks?! That isn't even a whole number of pairs!");
    } else if (matching == LAST_REEL) {
        show_fail(show, MOOD_LAUGHING, "Twelve in a row! Did I mention the last one is all socks?");
    } else {
        show_fail(show, MOOD_LAUGHING, "What a jumble! And a sock to finish, as always.");
    }
}

static tas_status step(void *self, const show_input *input, show_state *show) {
    slot_machine *machine = self;
    uint8_t stopped_before = machine->stopped;
    if (reels_step(machine, input, show)) {
        judge(machine, show);
    } else if (machine->stopped != stopped_before) {
        heckle(machine, show);
    }
    return TAS_OK;
}

static const char *hint(const void *self, const show_state *show, int level) {
    static const char *const before_seeing[HINT_LEVELS] = {
        "Any symbol I like? He's far too relaxed. What's at the other end of this thing?",
        "I could rattle through the reels just to see the last one, and then rewind.",
        "The last reel is rigged. Stop every reel on the sock, stepping a frame at a time.",
    };
    static const char *const after_seeing[HINT_LEVELS] = {
        "That last reel has only one symbol on it!",
        "If the last one is always a sock, then the first one had better be too.",
        "Rewind to before my first click, and stop every reel on the sock, a frame at a time.",
    };
    const slot_machine *machine = self;
    (void)show;
    return machine->stopped >= LAST_REEL - 1 ? after_seeing[level] : before_seeing[level];
}

const scene_rules megaslots_rules = {
    .name = "megaslots",
    .title = "The Really Reel Deal",
    .size = sizeof(slot_machine),
    .fields = slot_machine_fields,
    .field_count = TAS_COUNT(slot_machine_fields),
    .is_sound = slot_machine_is_sound,
    .enter = enter,
    .step = step,
    .hint = hint,
};
