#include "floodfill/levels.h"
#include "support/support.h"

static floodfill game;
static tas_state *state;
static tas_timeline *timeline;

static void attach(uint64_t seed) {
    floodfill_begin(&game, seed);
    REQUIRE_OK(tas_state_create(NULL, &state));
    REQUIRE_OK(floodfill_add_blocks(&game, state));
    tas_timeline_desc desc = {.state = state,
                              .step = floodfill_step,
                              .user = &game,
                              .input_size = sizeof(floodfill_input),
                              .input_fields = floodfill_input_fields,
                              .input_field_count = TAS_COUNT(floodfill_input_fields)};
    REQUIRE_OK(tas_timeline_create(&desc, &timeline));
}

static void detach(void) {
    tas_timeline_destroy(timeline);
    tas_state_destroy(state);
    timeline = NULL;
    state = NULL;
}

TestSuite(rules, .fini = detach);

static void hold(pad keys, int frames) {
    floodfill_input input = {.players = {keys}};
    for (int i = 0; i < frames; i++) {
        REQUIRE_OK(tas_timeline_record(timeline, &input));
    }
}

static void walk(pad keys, int cells) {
    for (int i = 0; i < cells; i++) {
        hold(keys, 1);
        hold((pad){0}, game.shift.players[0].body.pace);
    }
}

static void let_bots_play(int players) {
    floodfill_input input = {0};
    for (int i = 0; i < players; i++) {
        input.players[i] = floodfill_bot(&game, i);
    }
    REQUIRE_OK(tas_timeline_record(timeline, &input));
}

/* An open roof, with the player in its corner. */
static level *open_roof(void) {
    level *roof = &game.campaign.levels[0];
    *roof = (level){.goal = 100, .seconds = 20};
    memset(roof->tiles, TILE_DARK, sizeof roof->tiles);
    game.campaign.count = 1;
    return roof;
}

static void start(void) {
    attach(1);
    hold((pad){.start = true}, 1);
    hold((pad){0}, READY_TICKS + 1);
}

static void walk_round_a_square(int side) {
    walk((pad){.right = true}, side);
    walk((pad){.down = true}, side);
    walk((pad){.left = true}, side);
    walk((pad){.up = true}, side - 1);
}

Test(rules, closing_a_loop_lights_what_is_inside_and_scores_it) {
    open_roof();
    start();
    walk_round_a_square(3);
    cr_assert_eq(flood_count(game.shift.tiles, TILE_LIT), 16);
    cr_assert_eq(floodfill_score(&game.shift), 12 * 10 + 4 * 11);
}

Test(rules, a_loop_around_a_wall_leaks) {
    open_roof()->tiles[BOARD_SIDE + 1] = TILE_WALL;
    start();
    walk_round_a_square(3);
    cr_assert_eq(flood_count(game.shift.tiles, TILE_LIT), 12);
}

Test(rules, a_fill_kills_the_enemies_on_it_and_no_others) {
    level *roof = open_roof();
    for (int way = 0; way < HEADING_COUNT; way++) {
        roof->tiles[cell_beside(100, way)] = TILE_LIT;
    }
    roof->enemy_kinds[0] = roof->enemy_kinds[1] = ENEMY_CRAWLER;
    roof->enemy_cells[0] = 100 - 1;
    roof->enemy_cells[1] = 250;
    roof->tiles[100 - 2] = roof->tiles[100 - 1 - BOARD_SIDE] = TILE_LIT;
    roof->tiles[100 - 1 + BOARD_SIDE] = TILE_LIT;
    start();
    cr_assert_eq(game.shift.enemies[0].kind, ENEMY_NONE);
    cr_assert_eq(game.shift.enemies[1].kind, ENEMY_CRAWLER);
    cr_assert_eq(floodfill_score(&game.shift), 10 + 10 + 250);
}

Test(rules, a_hunter_takes_one_life_at_a_time_until_the_game_is_lost) {
    level *roof = open_roof();
    roof->seconds = 200;
    roof->enemy_kinds[0] = ENEMY_HUNTER;
    roof->enemy_cells[0] = 3;
    start();
    for (int lives = 3; lives > 0; lives--) {
        int frames = 0;
        for (; game.shift.lives == lives; frames++) {
            REQUIRE(game.shift.phase == SHIFT_PLAYING, "the hunter never came");
            hold((pad){0}, 1);
        }
        cr_assert(lives == 3 || frames >= SHIELD_TICKS);
    }
    cr_assert_eq(game.shift.phase, SHIFT_LOST);
}

Test(rules, time_runs_out_and_a_key_restarts) {
    open_roof();
    start();
    hold((pad){0}, 20 * TICKS_PER_SECOND - 2);
    cr_assert_eq(game.shift.phase, SHIFT_PLAYING);
    hold((pad){0}, 1 + RESTART_TICKS);
    cr_assert_eq(game.shift.phase, SHIFT_LOST);
    hold((pad){.start = true}, 1);
    cr_assert_eq(game.shift.phase, SHIFT_READY);
    cr_assert_eq(floodfill_score(&game.shift), 0);
    cr_assert_eq(game.shift.best, 10);
}

Test(rules, a_tap_in_the_middle_of_a_step_is_not_lost) {
    open_roof();
    start();
    hold((pad){.right = true}, 2);
    hold((pad){.down = true}, 1);
    hold((pad){0}, 30);
    cr_assert_eq(game.shift.players[0].body.cell, BOARD_SIDE + 1);
}

Test(rules, players_join_by_key_or_connection_and_leave_with_the_connection) {
    open_roof();
    start();
    cr_assert(game.shift.players[0].joined && !game.shift.players[1].joined);
    REQUIRE_OK(tas_timeline_record(timeline, &(floodfill_input){.connected = {false, true}}));
    cr_assert(game.shift.players[1].joined);
    hold((pad){0}, 1);
    cr_assert(game.shift.players[0].joined && !game.shift.players[1].joined);
}

Test(rules, the_bot_scores_and_lasts_on_twenty_seeds) {
    REQUIRE_OK(floodfill_load_built_in(&game.campaign));
    for (uint64_t seed = 1; seed <= 20; seed++) {
        attach(seed);
        for (int played = 0; played < 10 * TICKS_PER_SECOND;) {
            let_bots_play(1 + (int)(seed % 2));
            played += game.shift.phase == SHIFT_PLAYING;
            REQUIRE(game.shift.phase != SHIFT_LOST, "seed %d", (int)seed);
        }
        cr_assert_gt(floodfill_score(&game.shift), 0);
        detach();
    }
}

Test(rules, one_player_can_win_every_built_in_level_and_start_again) {
    REQUIRE_OK(floodfill_load_built_in(&game.campaign));
    cr_assert_geq(game.campaign.count, 5);
    attach(1);
    while (game.shift.phase != SHIFT_WON && game.shift.clock < 200000) {
        let_bots_play(1);
    }
    cr_assert_eq(game.shift.phase, SHIFT_WON);
    for (int i = 0; i < 400; i++) {
        let_bots_play(1);
    }
    cr_assert(game.shift.phase == SHIFT_PLAYING && game.shift.level == 0);
}

Test(rules, a_movie_brings_its_levels) {
    static uint8_t movie[1 << 16];
    size_t size;
    REQUIRE_OK(floodfill_load_built_in(&game.campaign));
    attach(7);
    for (int i = 0; i < 2000; i++) {
        let_bots_play(2);
    }
    uint64_t recorded, replayed;
    REQUIRE_OK(tas_state_hash(state, &recorded));
    REQUIRE_OK(tas_timeline_save(timeline, movie, sizeof movie, &size));
    detach();
    memset(&game, 0, sizeof game);
    attach(1);
    REQUIRE_OK(tas_timeline_load(timeline, movie, size));
    REQUIRE_OK(tas_timeline_seek(timeline, 2000));
    REQUIRE_OK(tas_state_hash(state, &replayed));
    cr_assert_eq(recorded, replayed);
    cr_assert_gt(game.shift.level, 0);
}

/* Sends `sent` to `game` as a savestate. */
static tas_status receive(floodfill *sent) {
    static uint8_t bytes[1 << 15];
    size_t size;
    tas_state *from, *to;
    REQUIRE_OK(tas_state_create(NULL, &from));
    REQUIRE_OK(tas_state_create(NULL, &to));
    REQUIRE_OK(floodfill_add_blocks(sent, from));
    REQUIRE_OK(floodfill_add_blocks(&game, to));
    REQUIRE_OK(tas_state_save(from, bytes, sizeof bytes, &size));
    tas_status status = tas_state_load(to, bytes, size);
    tas_state_destroy(from);
    tas_state_destroy(to);
    return status;
}

Test(rules, a_snapshot_with_an_index_out_of_range_is_refused) {
    static floodfill sent;
    uint8_t *const indices[] = {
        &sent.campaign.count,
        &sent.campaign.levels[MOST_LEVELS - 1].tiles[255],
        &sent.campaign.levels[2].enemy_kinds[MOST_ENEMIES - 1],
        &sent.shift.phase,
        &sent.shift.level,
        &sent.shift.next_burst,
        &sent.shift.tiles[9],
        &sent.shift.players[1].body.heading,
        &sent.shift.enemies[MOST_ENEMIES - 1].kind,
        &sent.shift.bursts[MOST_BURSTS - 1].kind,
    };
    REQUIRE_OK(floodfill_load_built_in(&game.campaign));
    floodfill_begin(&game, 1);
    for (size_t i = 0; i < TAS_COUNT(indices); i++) {
        sent = game;
        REQUIRE_OK(receive(&sent));
        *indices[i] = 200;
        cr_assert_neq(receive(&sent), TAS_OK, "index %zu", i);
    }
    sent = game;
    sent.shift.enemies[0].body.pace = 0;
    cr_assert_neq(receive(&sent), TAS_OK);
    sent = game;
    memset(sent.campaign.levels[0].name, 'x', LEVEL_NAME_SIZE);
    cr_assert_neq(receive(&sent), TAS_OK);
}
