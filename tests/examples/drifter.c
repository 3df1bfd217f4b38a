/* A networked game with a fault: its step reads a flag that is no part of the state. */
#include "player/net/net.h"

#include <stdlib.h>

enum {
    FAULTY_FRAME = 100
};

typedef struct drifter {
    int32_t distance;
    bool slips;
} drifter;

typedef struct drifter_input {
    uint8_t players[NET_PLAYERS];
} drifter_input;

static const tas_field drifter_fields[] = {TAS_FIELD(drifter, distance, TAS_I32)};
static const tas_field input_fields[] = {TAS_FIELD(drifter_input, players, TAS_U8)};
static const game_flag flags[] = {{"slip", "[ANYTHING]", "go wrong"}};

static tas_status create(const game_setup *setup, tas_state *state, void **self) {
    drifter *made = *self = calloc(1, sizeof(drifter));
    if (!made) {
        return tas_fail("out of memory");
    }
    made->slips = setup->values[0] != NULL;
    tas_block_desc block = {.name = "drifter",
                            .data = made,
                            .size = sizeof made->distance,
                            .fields = drifter_fields,
                            .field_count = TAS_COUNT(drifter_fields)};
    return tas_state_add(state, &block);
}

static tas_status step(void *self, const void *input, tas_step *taken) {
    (void)input;
    drifter *moved = self;
    moved->distance += moved->slips && tas_step_frame(taken) == FAULTY_FRAME ? 2 : 1;
    return TAS_OK;
}

static void gather_controls(void *input, int player) {
    (void)input, (void)player;
}

int main(int argc, char **argv) {
    game faulty = {.name = "drifter",
                   .input_size = sizeof(drifter_input),
                   .input_fields = input_fields,
                   .input_field_count = TAS_COUNT(input_fields),
                   .flags = flags,
                   .flag_count = TAS_COUNT(flags),
                   .create = create,
                   .destroy = free,
                   .step = step};
    net_game net = {
        .game = &faulty, .players_field = "players", .gather_controls = gather_controls};
    return net_main(&net, argc, argv);
}
