#include "support/game.h"

#include <stdio.h>

static const size_t budgets[] = {0, SMALL_BUDGET, NO_ROOM};

Test(check, after_every_frame_it_raises_no_false_alarm_and_keeps_the_events) {
    for (size_t i = 0; i < TAS_COUNT(budgets); i++) {
        test_game *game = game_start(budgets[i], false);
        REQUIRE_OK(tas_timeline_check(game->timeline, 1, NULL));
        for (tas_frame frame = 0; frame < 700; frame++) {
            game_input input = {.buttons = BUTTON_SOUND | BUTTON_GROW, .stick = (int16_t)frame};
            REQUIRE_OK(tas_timeline_record(game->timeline, &input));
            REQUIRE_OK(tas_timeline_check(game->timeline, 1, NULL));
            tas_event event;
            REQUIRE(tas_timeline_poll(game->timeline, &event) && event.frame == frame, "no event");
            REQUIRE(!tas_timeline_poll(game->timeline, &event), "an event too many");
        }
        cr_assert(budgets[i] == NO_ROOM || game->steps == 1400, "%d steps", (int)game->steps);
        cr_assert_eq(game->shown_steps, 700);
        REQUIRE_OK(tas_timeline_check(game->timeline, INT64_MAX, NULL));
        cr_assert(tas_timeline_frame(game->timeline) == 700 && game_obeys_the_law(game));
        game_destroy(game);
    }
}

Test(check, it_catches_an_unregistered_global_at_distance_1_cached_or_not) {
    static game_data played;
    for (size_t i = 0; i < TAS_COUNT(budgets); i++) {
        test_game *game = game_start(budgets[i], false);
        game->leaks_from = 29;
        game_record_random(game, 30, 1);
        played = game->data;
        tas_difference found;
        REQUIRE_ERROR(tas_timeline_check(game->timeline, 1, &found), TAS_ERROR_DESYNC,
                      "block \"world\", x was");
        char before[32];
        snprintf(before, sizeof before, "%d", (int)played.world.x);
        cr_assert_eq(found.frame, 30);
        cr_assert_str_eq(found.block, "world");
        cr_assert_str_eq(found.path, "x");
        cr_assert_str_eq(found.before, before);
        cr_assert_str_neq(found.after, before);
        cr_assert(game_equal(&played, &game->data));
        game_destroy(game);
    }
}

Test(check, it_names_the_first_frame_that_disagrees_and_leaves_the_cache_as_played) {
    test_game *game = game_start(0, false);
    game->leaks_from = 1234;
    game_record_random(game, 3000, 2);
    int32_t x = game->data.world.x;
    for (int attempt = 0; attempt < 2; attempt++) {
        tas_difference found;
        REQUIRE_ERROR(tas_timeline_check(game->timeline, 3000, &found), TAS_ERROR_DESYNC,
                      "frame 1235 is not deterministic: ");
        cr_assert_eq(found.frame, 1235);
        cr_assert_str_eq(found.path, "x");
    }
    REQUIRE_OK(tas_timeline_seek(game->timeline, 1234));
    REQUIRE_OK(tas_timeline_check(game->timeline, 3000, NULL));
    REQUIRE_OK(tas_timeline_seek(game->timeline, 3000));
    cr_assert_eq(game->data.world.x, x);
    game_destroy(game);
}

Test(check, it_catches_a_write_from_outside_the_step_function) {
    test_game *game = game_start(0, false);
    game_record_random(game, 10, 3);
    game->data.world.tiles[77]++;
    REQUIRE_ERROR(tas_timeline_check(game->timeline, 1, NULL), TAS_ERROR_DESYNC, "tiles[77]");
    game_destroy(game);
}

typedef struct clocked {
    uint32_t wall_clock;
    uint32_t score;
} clocked;

static uint32_t ticks;

static tas_status step_clocked(void *user, const void *input, tas_step *step) {
    (void)step;
    clocked *world = user;
    world->wall_clock = ++ticks;
    world->score += *(const uint8_t *)input * ticks;
    return TAS_OK;
}

Test(check, it_passes_over_unhashed_fields) {
    static const tas_field fields[] = {
        TAS_FIELD_FLAGS(clocked, wall_clock, TAS_U32, TAS_UNHASHED),
        TAS_FIELD(clocked, score, TAS_U32),
    };
    clocked world = {0};
    tas_block_desc block = {
        .name = "world", .data = &world, .size = sizeof world, .fields = fields, .field_count = 2};
    tas_timeline_desc desc = {.step = step_clocked, .user = &world, .input_size = 1};
    tas_timeline *timeline = NULL;
    REQUIRE_OK(tas_state_create(NULL, &desc.state));
    REQUIRE_OK(tas_state_add(desc.state, &block));
    REQUIRE_OK(tas_timeline_create(&desc, &timeline));
    REQUIRE_OK(tas_timeline_record(timeline, &(uint8_t){0}));
    REQUIRE_OK(tas_timeline_check(timeline, 1, NULL));
    cr_assert_eq(world.wall_clock, 1);
    REQUIRE_OK(tas_timeline_record(timeline, &(uint8_t){1}));
    REQUIRE_ERROR(tas_timeline_check(timeline, 2, NULL), TAS_ERROR_DESYNC, "score was 3");
    tas_timeline_destroy(timeline);
    tas_state_destroy(desc.state);
}
