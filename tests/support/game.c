#include "support/game.h"

static const tas_field input_fields[] = {
    TAS_FIELD(game_input, buttons, TAS_U8),
    TAS_FIELD(game_input, stick, TAS_I16),
};

static const tas_field world_fields[] = {
    TAS_FIELD(game_world, mix, TAS_U64),
    TAS_FIELD(game_world, x, TAS_I32),
    TAS_FIELD(game_world, speed, TAS_F32),
    TAS_FIELD(game_world, tiles, TAS_U8),
};

void game_reset(game_data *data) {
    data->world = (game_world){.mix = 1, .x = 100};
    data->trail_length = 0;
}

static void advance_trail(game_data *data, unsigned buttons) {
    uint64_t seed = data->world.mix;
    size_t wanted =
        buttons & BUTTON_FLOOD ? TRAIL_LIMIT : data->trail_length + (buttons & BUTTON_GROW);
    while (data->trail_length < wanted && data->trail_length < TRAIL_LIMIT) {
        data->trail[data->trail_length++] = (uint32_t)random_bits(&seed);
    }
    if ((buttons & BUTTON_SHRINK) && data->trail_length > 0) {
        data->world.mix += data->trail[--data->trail_length];
    }
    if (buttons & BUTTON_DRAIN) {
        data->trail_length = 0;
    }
}

void game_advance(game_data *data, game_input input) {
    game_world *world = &data->world;
    uint64_t seed = world->mix + input.buttons + ((uint64_t)(uint16_t)input.stick << 8);
    world->mix = random_bits(&seed);
    world->x += input.stick;
    world->speed = (float)input.stick / 4;
    for (int i = 0; i < 8; i++) {
        uint64_t bits = random_bits(&seed);
        world->tiles[bits % sizeof world->tiles] = (uint8_t)(bits >> 32);
    }
    advance_trail(data, input.buttons);
}

bool game_equal(const game_data *one, const game_data *other) {
    return memcmp(&one->world, &other->world, sizeof one->world) == 0 &&
           one->trail_length == other->trail_length &&
           memcmp(one->trail, other->trail, one->trail_length * sizeof *one->trail) == 0;
}

game_input game_random_input(uint64_t *seed) {
    game_input input = {.buttons = (uint8_t)random_below(seed, 16)};
    input.stick = (int16_t)((int)random_below(seed, 2001) - 1000);
    return input;
}

static tas_status step_game(void *user, const void *bytes, tas_step *step) {
    test_game *game = user;
    const game_input *input = bytes;
    tas_frame frame = tas_step_frame(step);
    game->steps++;
    game->shown_steps += tas_step_shown(step);
    game->last_shown = tas_step_shown(step) ? frame : TAS_NO_FRAME;
    if (game->during_step) {
        game->during_step(game, bytes, step);
    }
    game_advance(&game->data, *input);
    if (game->leaks_from != TAS_NO_FRAME && frame >= game->leaks_from) {
        game->data.world.x += (int32_t)game->steps;
    }
    if (input->buttons & BUTTON_SOUND) {
        (void)tas_step_emit(step, &game->data.world.mix, sizeof game->data.world.mix);
    }
    if (input->buttons & BUTTON_LAG) {
        tas_step_lag(step);
    }
    if (input->buttons & BUTTON_QUIT) {
        tas_step_end(step);
    }
    if (game->steps == game->failing_step || frame == game->failing_frame) {
        memset(game->data.world.tiles, 0xEE, sizeof game->data.world.tiles / 2);
        return tas_fail("the cartridge fell out");
    }
    return TAS_OK;
}

static tas_status transfer_trail(void *user, tas_io *io) {
    test_game *game = user;
    if (tas_io_loading(io) ? game->loads_fail : game->saves_fail) {
        return tas_fail("the trail is tangled");
    }
    size_t length = tas_io_count(io, "points", game->data.trail_length);
    if (length > TRAIL_LIMIT) {
        return tas_fail("the trail is too long");
    }
    game->data.trail_length = length;
    return tas_io_values(io, "points", TAS_U32, game->data.trail, length);
}

test_game *game_create(void) {
    test_game *game = calloc(1, sizeof *game);
    REQUIRE(game, "out of memory");
    game_reset(&game->data);
    game->last_shown = game->failing_frame = game->leaks_from = TAS_NO_FRAME;

    tas_allocator allocator = counting_allocator(&game->memory);
    tas_state_desc state = {.game = "test", .version = 1, .allocator = &allocator};
    tas_block_desc world = {
        .name = "world",
        .data = &game->data.world,
        .size = sizeof game->data.world,
        .fields = world_fields,
        .field_count = TAS_COUNT(world_fields),
    };
    tas_block_desc trail = {.name = "trail", .io = transfer_trail, .user = game};
    REQUIRE_OK(tas_state_create(&state, &game->state));
    REQUIRE_OK(tas_state_add(game->state, &world));
    REQUIRE_OK(tas_state_add(game->state, &trail));
    return game;
}

tas_timeline_desc game_timeline_desc(test_game *game) {
    return (tas_timeline_desc){
        .state = game->state,
        .step = step_game,
        .user = game,
        .step_microseconds = 1,
        .input_size = sizeof(game_input),
        .input_fields = input_fields,
        .input_field_count = TAS_COUNT(input_fields),
    };
}

test_game *game_start(size_t budget, bool seek_shows_step) {
    test_game *game = game_create();
    tas_timeline_desc desc = game_timeline_desc(game);
    desc.budget = budget;
    desc.seek_shows_step = seek_shows_step;
    REQUIRE_OK(tas_timeline_create(&desc, &game->timeline));
    return game;
}

void game_destroy(test_game *game) {
    tas_timeline_destroy(game->timeline);
    tas_state_destroy(game->state);
    REQUIRE(game->memory.bytes == 0, "%zu bytes leaked", game->memory.bytes);
    free(game);
}

void game_record_random(test_game *game, tas_frame count, uint64_t seed) {
    for (tas_frame i = 0; i < count; i++) {
        game_input input = game_random_input(&seed);
        REQUIRE_OK(tas_timeline_record(game->timeline, &input));
    }
}

bool game_obeys_the_law(const test_game *game) {
    static game_data replay;
    game_reset(&replay);
    for (tas_frame frame = 0; frame < tas_timeline_frame(game->timeline); frame++) {
        game_input input;
        REQUIRE_OK(tas_timeline_get_input(game->timeline, frame, &input));
        game_advance(&replay, input);
    }
    return game_equal(&replay, &game->data);
}
