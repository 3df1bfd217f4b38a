#include "toy.h"

#include <stdlib.h>
#include <time.h>

typedef struct wide_input {
    bool buttons[TOY_WIDE_BUTTONS];
    float throttle;
    uint64_t token;
} wide_input;

static const tas_field input_fields[] = {
    TAS_FIELD(toy_input, left, TAS_BOOL),  TAS_FIELD(toy_input, right, TAS_BOOL),
    TAS_FIELD(toy_input, quit, TAS_BOOL),  TAS_FIELD(toy_input, stick, TAS_I8),
    TAS_FIELD(toy_input, click, TAS_BOOL), TAS_FIELD(toy_input, x, TAS_I16),
    TAS_FIELD(toy_input, y, TAS_I16),
};

static const tas_field wide_fields[] = {
    TAS_FIELD(wide_input, buttons, TAS_BOOL),
    TAS_FIELD(wide_input, throttle, TAS_F32),
    TAS_FIELD(wide_input, token, TAS_U64),
};

static const game_binding bindings[] = {
    {.control = "left", .label = "L", .keys = "Left,A", .action = "Walk west"},
    {.control = "right", .label = "R", .keys = "Right,D"},
    {.control = "quit", .label = "Q", .buttons = "back", .gamepad = 1},
};

static tas_status save_slowly(void *user, tas_io *io) {
    toy *self = user;
    self->saves++;
    clock_t start = clock();
    while (self->seconds_to_save > 0 &&
           (double)(clock() - start) < self->seconds_to_save * CLOCKS_PER_SEC) {
    }
    return tas_io_values(io, "memory", TAS_BYTES, self->memory, sizeof self->memory);
}

static tas_status create(const game_setup *setup, tas_state *state, void **out) {
    static const tas_field fields[] = {
        TAS_FIELD(struct toy_world, position, TAS_I32),
        TAS_FIELD(struct toy_world, ticks, TAS_I32),
        TAS_FIELD(struct toy_world, target, TAS_I16),
    };
    (void)setup;
    toy *self = *out = calloc(1, sizeof *self);
    if (!self) {
        return tas_fail("out of memory");
    }
    self->memory[1] = 0xFF;
    tas_block_desc world = {.name = "hero",
                            .data = &self->world,
                            .size = sizeof self->world,
                            .fields = fields,
                            .field_count = TAS_COUNT(fields)};
    tas_block_desc machine = {.name = "machine", .io = save_slowly, .user = self};
    tas_status status = tas_state_add(state, &world);
    return status == TAS_OK ? tas_state_add(state, &machine) : status;
}

static tas_status step(void *user, const void *bytes, tas_step *frame) {
    struct toy_world *world = &((toy *)user)->world;
    const toy_input *input = bytes;
    if (++world->ticks % TOY_LAG_PERIOD == 0) {
        tas_step_lag(frame);
    }
    world->position += input->right - input->left + input->stick;
    if (input->click) {
        world->target[0] = input->x;
        world->target[1] = input->y;
    }
    if (input->quit) {
        tas_step_end(frame);
    }
    return TAS_OK;
}

static tas_status step_wide(void *user, const void *bytes, tas_step *frame) {
    (void)frame;
    ((toy *)user)->world.position += ((const wide_input *)bytes)->buttons[0];
    return TAS_OK;
}

static bool locks_timeline(const void *self) {
    return ((const toy *)self)->locked;
}

static game_claim claim_click(void *self, vec2 at) {
    (void)at;
    return ((const toy *)self)->claim;
}

const game toy_game = {
    .name = "toy",
    .title = "A Toy",
    .size = {800, 600},
    .input_size = sizeof(toy_input),
    .input_fields = input_fields,
    .input_field_count = TAS_COUNT(input_fields),
    .bindings = bindings,
    .binding_count = TAS_COUNT(bindings),
    .pointer = {"x", "y", "click"},
    .create = create,
    .destroy = free,
    .step = step,
    .director = {.locks_timeline = locks_timeline, .claim_click = claim_click},
};

const game toy_wide_game = {
    .name = "wide",
    .size = {256, 240},
    .input_size = sizeof(wide_input),
    .input_fields = wide_fields,
    .input_field_count = TAS_COUNT(wide_fields),
    .create = create,
    .destroy = free,
    .step = step_wide,
};
