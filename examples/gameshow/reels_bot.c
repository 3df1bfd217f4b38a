#include "backstage.h"
#include "reels.h"

enum {
    READING_FRAMES = 120, /* time for the host's line */
    SLOW_ADVANCE_TICKS = 14,
    QUICK_ADVANCE_TICKS = 1,
    STARE_FRAMES = 100
};

static const vec2 button = {506, 462};

/* Stops the next reel if `symbol` is right on the line. Returns whether it did. */
static bool stop_on(const slot_machine *machine, backstage *bot, reel_symbol symbol) {
    const reel_state *next = &machine->reels[machine->stopped];
    if (reel_showing(next) != symbol || next->position % SYMBOL_PITCH != 0) {
        return false;
    }
    bot_click(bot, button);
    return true;
}

static bool has_reel_to_stop(const slot_machine *machine, const backstage *bot) {
    return bot->show->clock >= READING_FRAMES && machine->stopped < machine->count;
}

static tas_status play_slots(const void *self, backstage *bot) {
    const slot_machine *machine = self;
    if (has_reel_to_stop(machine, bot)) {
        bot_caption(bot, "Pause. Step a frame at a time. Click on each star.");
        bool stopped = stop_on(machine, bot, SYMBOL_STAR);
        bot_advance(bot, stopped ? 2 * SLOW_ADVANCE_TICKS : SLOW_ADVANCE_TICKS);
    } else {
        bot_caption(bot, NULL);
    }
    return TAS_OK;
}

typedef struct megaslots_memory {
    bool has_seen_last_reel;
    reel_symbol last_symbol;
} megaslots_memory;

static tas_status play_megaslots(const void *self, backstage *bot) {
    const slot_machine *machine = self;
    megaslots_memory *memory = bot->memory;
    if (bot->show->phase == PHASE_FAILED && bot->show->phase_clock >= STARE_FRAMES) {
        memory->has_seen_last_reel = true;
        memory->last_symbol = reel_showing(&machine->reels[MOST_REELS - 1]);
        bot_caption(bot, "Now we know the last reel. Back to the first!");
        bot_rewind(bot, READING_FRAMES - 1);
    } else if (has_reel_to_stop(machine, bot) && memory->has_seen_last_reel) {
        bot_caption(bot, "Socks, all the way.");
        stop_on(machine, bot, memory->last_symbol);
        bot_advance(bot, QUICK_ADVANCE_TICKS);
    } else if (has_reel_to_stop(machine, bot)) {
        bot_caption(bot, "Stars again. What could go wrong?");
        bool last = machine->stopped == MOST_REELS - 1;
        stop_on(machine, bot, last ? reel_showing(&machine->reels[machine->stopped]) : SYMBOL_STAR);
    }
    return TAS_OK;
}

const scene_bot slots_bot = {.play = play_slots};
const scene_bot megaslots_bot = {.memory_size = sizeof(megaslots_memory), .play = play_megaslots};
