/* The report of where the bytes go. */
#include "world.h"

typedef struct hero {
    int32_t health;
    int32_t ammo;
} hero;

typedef struct globals {
    hero heroes[4];
    uint8_t level[20000];
    uint8_t screen[6000];
    uint8_t sounds[9000];
} globals;

static const tas_field hero_fields[] = {
    TAS_FIELD(hero, health, TAS_I32),
    TAS_FIELD(hero, ammo, TAS_I32),
};

static const tas_field global_fields[] = {
    TAS_NESTED(globals, heroes, hero, hero_fields),
    TAS_FIELD(globals, level, TAS_U8),
    TAS_FIELD(globals, screen, TAS_U8),
    TAS_FIELD(globals, sounds, TAS_U8),
};

static tas_block_cost cost_of(const world *game, const char *name) {
    tas_block_cost cost;
    for (size_t i = 0; tas_history_get_cost(game->history, i, &cost); i++) {
        if (strcmp(cost.block, name) == 0) {
            return cost;
        }
    }
    REQUIRE(false, "no block is called %s", name);
}

static uint64_t paint_screen(globals *data, uint64_t *seed) {
    uint64_t changed = 0;
    for (size_t i = 0; i < sizeof data->screen; i++) {
        uint8_t pixel = (uint8_t)random_bits(seed);
        changed += pixel != data->screen[i];
        data->screen[i] = pixel;
    }
    return changed;
}

Test(history_costs, a_captured_renderer_is_named_with_what_it_costs) {
    static globals data;
    world game;
    world_create(&game, 1, 50000, 0);
    tas_block_desc block = {"globals", &data, sizeof data, global_fields,
                            .field_count = TAS_COUNT(global_fields)};
    REQUIRE_OK(tas_state_add(game.state, &block));
    REQUIRE_OK(world_attach(&game, (tas_history_desc){0}));
    world_record(&game, 0, 0);
    uint64_t changed = 0;
    for (tas_frame frame = 1; frame <= 200; frame++) {
        data.heroes[2].ammo++;
        changed += 1 + paint_screen(&data, &game.seed);
        world_record(&game, frame, frame);
    }
    for (int sealed = 0; sealed < 2; sealed++) {
        tas_block_cost cost = cost_of(&game, "globals");
        cr_assert(cost.captures == 200 && cost.changed_bytes == changed && cost.range_count == 2);
        cr_assert_str_eq(cost.ranges[0].path, "screen");
        cr_assert(cost.ranges[0].offset == offsetof(globals, screen) &&
                  cost.ranges[0].size == sizeof data.screen);
        cr_assert_gt(cost.ranges[0].changed_bytes, changed / 100 * 99);
        cr_assert_str_eq(cost.ranges[1].path, "heroes[2].ammo");
        cr_assert(cost.stored_bytes > changed && cost.stored_bytes < changed * 3 / 2);
        cr_assert_lt(cost_of(&game, "map").stored_bytes, cost.stored_bytes / 10);
        REQUIRE_OK(tas_history_compact(game.history));
    }
    world_record(&game, 0, 0);
    cr_assert_lt(cost_of(&game, "globals").stored_bytes, 2 * sizeof data);
    world_destroy(&game);
}

Test(history_costs, a_callback_block_is_named_by_entry_and_opaque_bytes_by_offset) {
    world game;
    world_create(&game, 2, 100000, 0);
    world_resize_list(&game, 300);
    REQUIRE_OK(world_attach(&game, (tas_history_desc){0}));
    game.storm_size = 30000;
    world_record(&game, 0, 40);
    cr_assert_str_eq(cost_of(&game, "list").ranges[0].path, "bytes");
    tas_busy_range busiest = cost_of(&game, "map").ranges[0];
    cr_assert_str_eq(busiest.path, "");
    cr_assert(busiest.offset == 0 && busiest.size >= 29000 && busiest.size < 32000);
    world_destroy(&game);
}
