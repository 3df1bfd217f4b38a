#include "reels.h"

static const tas_field reel_fields[] = {
    TAS_FIELD(reel_state, position, TAS_I32),
    TAS_FIELD(reel_state, stopped_at, TAS_I32),
    TAS_FIELD(reel_state, all_socks, TAS_BOOL),
};

const tas_field slot_machine_fields[SLOT_MACHINE_FIELD_COUNT] = {
    TAS_NESTED(slot_machine, reels, reel_state, reel_fields),
    TAS_FIELD(slot_machine, count, TAS_U8),
    TAS_FIELD(slot_machine, stopped, TAS_U8),
    TAS_FIELD(slot_machine, speed, TAS_U8),
};

bool slot_machine_is_sound(const void *self) {
    const slot_machine *machine = self;
    for (int index = 0; index < MOST_REELS; index++) {
        const reel_state *each = &machine->reels[index];
        if (each->position < 0 || each->position >= STRIP_LENGTH || each->stopped_at < 0) {
            return false;
        }
    }
    return machine->count <= MOST_REELS && machine->stopped <= machine->count;
}

reel_symbol reel_symbol_in(const reel_state *reel, int32_t cell) {
    return reel->all_socks ? SYMBOL_SOCK : (reel_symbol)(cell % SYMBOL_COUNT);
}

int32_t reel_cell(const reel_state *reel) {
    return (reel->position + SYMBOL_PITCH / 2) / SYMBOL_PITCH;
}

reel_symbol reel_showing(const reel_state *reel) {
    return reel_symbol_in(reel, reel_cell(reel));
}

void reels_start(slot_machine *machine, uint8_t count, uint8_t frames_per_symbol,
                 show_state *show) {
    machine->count = count;
    machine->speed = (uint8_t)(SYMBOL_PITCH / frames_per_symbol);
    /* With an odd number of whole steps to a symbol, the line is never halfway between two. */
    for (int index = 0; index < count; index++) {
        int32_t steps = tas_random_range(&show->random, 0, SYMBOL_COUNT * frames_per_symbol - 1);
        machine->reels[index].position = steps * machine->speed;
    }
}

bool reels_step(slot_machine *machine, const show_input *input, show_state *show) {
    /* The click comes before the spin, so a reel stops on the frame that the person saw. */
    if (input->click && machine->stopped < machine->count) {
        machine->reels[machine->stopped++].stopped_at = show->clock;
        show_sound(show, SOUND_REEL_STOP);
    }
    for (int index = machine->stopped; index < machine->count; index++) {
        reel_state *spinning = &machine->reels[index];
        spinning->position = (spinning->position + machine->speed) % STRIP_LENGTH;
    }
    if (machine->count == 0 || machine->stopped < machine->count) {
        return false;
    }
    return show->clock - machine->reels[machine->count - 1].stopped_at == REELS_VERDICT_FRAMES;
}

int reels_matching(const slot_machine *machine) {
    int matching = 0;
    while (matching < machine->stopped &&
           reel_showing(&machine->reels[matching]) == reel_showing(&machine->reels[0])) {
        matching++;
    }
    return matching;
}
