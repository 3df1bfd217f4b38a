#include "chunkgrid/rules.h"
#include "support/support.h"

static chunkgrid game;
static tas_state *state;
static tas_timeline *timeline;

static void attach(void) {
    REQUIRE_OK(tas_state_create(NULL, &state));
    REQUIRE_OK(chunkgrid_add_blocks(&game, state));
    tas_timeline_desc desc = {.state = state,
                              .step = chunkgrid_step,
                              .user = &game,
                              .input_size = sizeof(chunkgrid_input),
                              .input_fields = chunkgrid_input_fields,
                              .input_field_count = TAS_COUNT(chunkgrid_input_fields)};
    REQUIRE_OK(tas_timeline_create(&desc, &timeline));
}

static void detach(void) {
    tas_timeline_destroy(timeline);
    tas_state_destroy(state);
    grid_free(&game.world);
    memset(&game, 0, sizeof game);
    timeline = NULL;
    state = NULL;
}

TestSuite(rules, .fini = detach);

static void press(chunkgrid_input input) {
    REQUIRE_OK(tas_timeline_record(timeline, &input));
}

static uint64_t hash(void) {
    uint64_t value;
    REQUIRE_OK(tas_state_hash(state, &value));
    return value;
}

static void clear_world(void) {
    REQUIRE_OK(chunkgrid_begin(&game, 1));
    for (size_t i = 0; i < game.world.count; i++) {
        memset(game.world.chunks[i].cells, THING_FLOOR, CHUNK_CELLS);
    }
}

/* Starts on bare floor, with `row` to the stomper's right: a thing's number, or a dot for floor. */
static void start_beside(const char *row) {
    clear_world();
    for (int32_t i = 0; row[i]; i++) {
        grid_set(&game.world, (spot){i + 1, 0},
                 row[i] == '.' ? THING_FLOOR : (thing)(row[i] - '0'));
    }
    attach();
    press((chunkgrid_input){.start = true});
}

static void hop_right(int hops) {
    for (int i = 0; i < hops; i++) {
        press((chunkgrid_input){.right = true});
    }
}

Test(rules, the_fourth_hop_must_refill) {
    start_beside("...2");
    hop_right(7);
    cr_assert(game.trek.phase == TREK_PLAYING && game.trek.power == 1 && game.trek.score == 10);
    hop_right(1);
    cr_assert_eq(game.trek.phase, TREK_FLAT);
}

Test(rules, a_hop_into_a_gap_is_no_turn) {
    start_beside("0");
    hop_right(1);
    cr_assert(game.trek.at.x == 0 && game.trek.power == FULL_POWER && game.trek.turns == 0);
}

Test(rules, an_enemy_that_comes_alongside_can_be_stomped) {
    start_beside("..3");
    hop_right(1);
    cr_assert_eq(grid_get(&game.world, (spot){2, 0}), THING_PLODDER);
    hop_right(1);
    cr_assert(game.trek.score == 20 && game.trek.power == FULL_POWER);
}

Test(rules, an_enemy_moves_once_a_turn) {
    clear_world();
    grid_set(&game.world, (spot){-3, 0}, THING_PLODDER);
    attach();
    press((chunkgrid_input){.start = true});
    hop_right(1);
    cr_assert_eq(grid_get(&game.world, (spot){-2, 0}), THING_PLODDER);
}

Test(rules, hopping_into_an_enemys_reach_loses_until_it_is_undone) {
    start_beside(".3");
    hop_right(1);
    cr_assert_eq(game.trek.phase, TREK_CAUGHT);
    REQUIRE_OK(chunkgrid_undo(&game, timeline));
    cr_assert(game.trek.phase == TREK_PLAYING && game.trek.at.x == 0);
    cr_assert_eq(grid_get(&game.world, (spot){2, 0}), THING_PLODDER);
}

Test(rules, points_unlock_a_gait_for_keys_and_clicks) {
    chunkgrid_input slant = {.click = true, .x = STOMPER_X - CELL_PITCH, .y = STOMPER_Y - 30};
    start_beside("222");
    hop_right(2);
    press((chunkgrid_input){.gait = {false, true}});
    press(slant);
    cr_assert(game.trek.gait == 0 && game.trek.turns == 2);
    hop_right(1);
    press(slant);
    cr_assert(game.trek.at.x == 2 && game.trek.at.y == -1);
    press((chunkgrid_input){.gait = {false, true}, .right = true});
    cr_assert(game.trek.at.x == 3 && game.trek.at.y == 0);
}

Test(rules, undo_retraces_every_turn_and_the_world_shrinks) {
    static uint64_t hashes[2000];
    static size_t sizes[2000];
    size_t turns = 0, most_chunks = 0, restarts = 0;
    REQUIRE_OK(chunkgrid_begin(&game, 3));
    attach();
    while (turns < TAS_COUNT(hashes)) {
        uint32_t latest = game.trek.turned_at;
        hashes[turns] = hash();
        sizes[turns] = game.world.count;
        press(chunkgrid_bot(&game));
        restarts += game.world.count < sizes[turns];
        most_chunks = game.world.count > most_chunks ? game.world.count : most_chunks;
        turns += game.trek.turned_at != latest;
    }
    cr_assert(most_chunks > 40 && restarts > 0);
    while (turns-- > 0) {
        REQUIRE_OK(chunkgrid_undo(&game, timeline));
        REQUIRE(hash() == hashes[turns] && game.world.count == sizes[turns], "turn %zu", turns);
    }
    cr_assert(game.trek.phase == TREK_TITLE && game.world.count == 9);
    cr_assert_eq(grid_get(&game.world, (spot){2, 0}), THING_BATTERY);
    REQUIRE_OK(chunkgrid_undo(&game, timeline));
    cr_assert_eq(hash(), hashes[0]);
}

Test(rules, the_bot_scores_and_lasts_on_twenty_seeds) {
    for (uint64_t seed = 1; seed <= 20; seed++) {
        REQUIRE_OK(chunkgrid_begin(&game, seed));
        attach();
        for (int played = 0; played < 600;) {
            press(chunkgrid_bot(&game));
            played += game.trek.phase == TREK_PLAYING;
            REQUIRE(game.trek.phase <= TREK_PLAYING, "seed %d", (int)seed);
        }
        cr_assert_gt(game.trek.score, 0);
        detach();
    }
}

static tas_status reload(void) {
    static uint8_t bytes[1 << 14];
    size_t size;
    REQUIRE_OK(tas_state_save(state, bytes, sizeof bytes, &size));
    return tas_state_load(state, bytes, size);
}

Test(rules, a_savestate_with_an_index_out_of_range_is_refused) {
    REQUIRE_OK(chunkgrid_begin(&game, 1));
    REQUIRE_OK(tas_state_create(NULL, &state));
    REQUIRE_OK(chunkgrid_add_blocks(&game, state));
    uint8_t *const indices[] = {&game.world.chunks[8].cells[99], &game.trek.gait, &game.trek.prize,
                                &game.trek.landed_on, &game.trek.arrivals[100]};
    for (size_t i = 0; i < TAS_COUNT(indices); i++) {
        uint8_t sound = *indices[i];
        REQUIRE_OK(reload());
        *indices[i] = 200;
        cr_assert_neq(reload(), TAS_OK, "index %zu", i);
        *indices[i] = sound;
    }
}
