#include "toy.h"

#include <stdlib.h>

static const tas_field input_fields[] = {
    TAS_FIELD(toy_input, left, TAS_BOOL), TAS_FIELD(toy_input, right, TAS_BOOL),
    TAS_FIELD(toy_input, hop, TAS_BOOL),  TAS_FIELD(toy_input, click, TAS_BOOL),
    TAS_FIELD(toy_input, x, TAS_I16),     TAS_FIELD(toy_input, y, TAS_I16),
};

static const tas_field state_fields[] = {
    TAS_FIELD(toy_state, place, TAS_I32),  TAS_FIELD(toy_state, hops, TAS_I32),
    TAS_FIELD(toy_state, clicks, TAS_I32), TAS_FIELD(toy_state, x, TAS_I16),
    TAS_FIELD(toy_state, y, TAS_I16),      TAS_FIELD(toy_state, seed, TAS_U64),
};

static const game_binding bindings[] = {
    [TOY_LEFT] = {"left", "L", "Left,A", "dpleft,-leftx", 0, false, "Walk left"},
    [TOY_RIGHT] = {"right", "R", "Right,D", "dpright,+leftx", 0, false, "Walk right"},
    [TOY_HOP] = {"hop", "H", "Space", "a", 0, true, "Hop"},
};

static const game_flag flags[] = {{"--place", "N", "start there"},
                                  {"--flaky", "ANYTHING", "break determinism"}};

static const sound sounds[] = {{WAVE_SQUARE, 300, 600, 0.1f, 0.5f, NULL}};

static tas_status create(const game_setup *setup, tas_state *state, void **self) {
    toy *made = *self = calloc(1, sizeof *made);
    if (!made) {
        return tas_fail("out of memory");
    }
    made->state.seed = setup->seed;
    made->state.place = setup->values[0] ? (int32_t)strtol(setup->values[0], NULL, 10) : 0;
    if (made->state.place < TOY_CLIFF) {
        return game_refuse_flag("--place is past the cliff");
    }
    made->flaky = setup->values[1] != NULL;
    return tas_state_add(state, &(tas_block_desc){.name = "toy",
                                                  .data = &made->state,
                                                  .size = sizeof made->state,
                                                  .fields = state_fields,
                                                  .field_count = TAS_COUNT(state_fields)});
}

static tas_status step(void *self, const void *raw, tas_step *step) {
    toy *played = self;
    toy_state *state = &played->state;
    const toy_input *input = raw;
    state->place += input->right - input->left + (played->flaky ? played->steps++ : 0);
    state->hops += input->hop;
    if (input->click) {
        state->clicks++;
        state->x = input->x;
        state->y = input->y;
    }
    if (state->place <= TOY_CLIFF) {
        tas_step_end(step);
    }
    return input->hop ? tas_step_emit(step, &(uint8_t){0}, 1) : TAS_OK;
}

static game_result result(const void *self) {
    int32_t place = ((const toy *)self)->state.place;
    return place <= TOY_CLIFF ? GAME_LOST : place >= TOY_GOAL ? GAME_WON : GAME_PLAYING;
}

static tas_status walk(void *self, tas_timeline *timeline, void *input, game_turn *turn) {
    (void)self;
    (void)turn;
    *(toy_input *)input = (toy_input){.right = true, .hop = tas_timeline_frame(timeline) % 30 == 9};
    return TAS_OK;
}

static tas_status walk_twice(void *self, tas_timeline *timeline, void *input, game_turn *turn) {
    toy *played = self;
    if (!played->bot_went_back && tas_timeline_frame(timeline) == 15) {
        played->bot_went_back = true;
        *turn = TURN_TAKEN;
        return tas_timeline_seek(timeline, 5);
    }
    *(toy_input *)input =
        (toy_input){.left = !played->bot_went_back, .right = played->bot_went_back};
    *turn = result(self) == GAME_WON ? TURN_DONE : TURN_PLAY;
    return TAS_OK;
}

const game toy_game = {
    .name = "toy",
    .title = "Toy",
    .version = 1,
    .size = {800, 600},
    .input_size = sizeof(toy_input),
    .input_fields = input_fields,
    .input_field_count = TAS_COUNT(input_fields),
    .bindings = bindings,
    .binding_count = TAS_COUNT(bindings),
    .pointer = {"x", "y", "click"},
    .flags = flags,
    .flag_count = TAS_COUNT(flags),
    .sounds = sounds,
    .sound_count = TAS_COUNT(sounds),
    .tune = {4, "C4 E4 G4 -", "C3 . G2 ."},
    .create = create,
    .destroy = free,
    .step = step,
    .result = result,
    .bot = walk,
};

game toy_that_rewinds(void) {
    game changed = toy_game;
    changed.bot = walk_twice;
    changed.bot_rewinds = true;
    return changed;
}
