/* The game of the golden movies, whose rules and tables must so never change. It needs no test
 * framework, so fuzz targets use it too. */
#ifndef TESTS_TIMELINE_WALKER_H
#define TESTS_TIMELINE_WALKER_H

#include <tasline/timeline.h>

typedef struct walker_input {
    bool jump;
    uint8_t keys[3];
    int32_t stick;
} walker_input;

typedef struct walker_world {
    uint64_t mix; /* of every input so far */
    uint32_t x;
    uint32_t jumps;
} walker_world;

typedef struct walker {
    walker_world world;
    tas_state *state;
    tas_timeline *timeline;
    int64_t steps;
} walker;

static inline void walk(walker_world *world, walker_input input) {
    uint64_t keys = input.keys[0] + 256U * input.keys[1] + 65536U * input.keys[2];
    world->x += (uint32_t)input.stick;
    world->jumps += input.jump;
    world->mix = (world->mix + (keys << 32) + world->x + world->jumps) * 6364136223846793005U + 1;
}

static inline tas_status step_walker(void *user, const void *input, tas_step *step) {
    (void)step;
    walker *game = user;
    game->steps++;
    walk(&game->world, *(const walker_input *)input);
    return TAS_OK;
}

/* Starts from `world` as it is, and fills in the game's share of `desc`. Stop it even on failure.
 */
static inline tas_status start_walker(walker *game, tas_timeline_desc desc) {
    static const tas_field world_fields[] = {
        TAS_FIELD(walker_world, mix, TAS_U64),
        TAS_FIELD(walker_world, x, TAS_U32),
        TAS_FIELD(walker_world, jumps, TAS_U32),
    };
    static const tas_field input_fields[] = {
        TAS_FIELD(walker_input, jump, TAS_BOOL),
        TAS_FIELD(walker_input, keys, TAS_U8),
        TAS_FIELD(walker_input, stick, TAS_I32),
    };
    tas_block_desc block = {
        .name = "world",
        .data = &game->world,
        .size = sizeof game->world,
        .fields = world_fields,
        .field_count = TAS_COUNT(world_fields),
    };
    tas_status status =
        tas_state_create(&(tas_state_desc){.game = "walker", .version = 3}, &game->state);
    status = status == TAS_OK ? tas_state_add(game->state, &block) : status;
    desc.state = game->state;
    desc.step = step_walker;
    desc.user = game;
    desc.input_size = sizeof(walker_input);
    desc.input_fields = input_fields;
    desc.input_field_count = TAS_COUNT(input_fields);
    return status == TAS_OK ? tas_timeline_create(&desc, &game->timeline) : status;
}

static inline void stop_walker(walker *game) {
    tas_timeline_destroy(game->timeline);
    tas_state_destroy(game->state);
}

#endif
