#include "support/game.h"

static const game_input loud = {.buttons = BUTTON_SOUND | BUTTON_LAG, .stick = 2000};

static test_game *rewound_game(size_t budget) {
    test_game *game = game_start(budget, false);
    game_record_random(game, 100, 1);
    REQUIRE_OK(tas_timeline_seek(game->timeline, 50));
    return game;
}

/* The playhead is at 50 of 100 frames, and the game plays on correctly. */
static void finish_unharmed(test_game *game) {
    tas_event event;
    cr_assert_eq(tas_timeline_frame(game->timeline), 50);
    cr_assert_eq(tas_timeline_length(game->timeline), 100);
    cr_assert_not(tas_timeline_poll(game->timeline, &event));
    game->failing_frame = TAS_NO_FRAME;
    game->saves_fail = game->loads_fail = false;
    REQUIRE_OK(tas_timeline_play(game->timeline));
    cr_assert(game_obeys_the_law(game));
    REQUIRE_OK(tas_timeline_seek(game->timeline, 100));
    cr_assert(game_obeys_the_law(game));
    game_destroy(game);
}

Test(failures, a_failed_record_keeps_later_inputs_and_states_and_puts_the_state_back) {
    test_game *game = rewound_game(0);
    game->failing_frame = 50;
    REQUIRE_ERROR(tas_timeline_record(game->timeline, &loud), TAS_ERROR_CALLBACK,
                  "the step from frame 50: the cartridge fell out");
    cr_assert(game_obeys_the_law(game));
    cr_assert(tas_timeline_marks(game->timeline, 100) & TAS_MARK_CACHED);
    finish_unharmed(game);
}

Test(failures, a_state_that_cannot_be_put_back_is_simulated_before_its_next_use) {
    test_game *game = rewound_game(NO_ROOM);
    game->failing_frame = 50;
    game->loads_fail = true;
    REQUIRE_ERROR(tas_timeline_play(game->timeline), TAS_ERROR_CALLBACK, "cartridge");
    cr_assert_not(game_obeys_the_law(game));
    finish_unharmed(game);
}

Test(failures, a_record_that_fails_while_catching_up_with_an_edit_keeps_the_playhead) {
    test_game *game = rewound_game(0);
    REQUIRE_OK(tas_timeline_set_input(game->timeline, 10, &loud));
    game->failing_frame = 20;
    REQUIRE_ERROR(tas_timeline_record(game->timeline, &loud), TAS_ERROR_CALLBACK, "frame 20");
    finish_unharmed(game);
}

Test(failures, a_failing_save_callback_is_an_error_and_records_nothing) {
    test_game *game = rewound_game(0);
    game->saves_fail = true;
    REQUIRE_ERROR(tas_timeline_record(game->timeline, &loud), TAS_ERROR_CALLBACK, "tangled");
    finish_unharmed(game);
}

Test(failures, a_failed_seek_stops_before_the_step_that_failed) {
    test_game *game = rewound_game(NO_ROOM);
    REQUIRE_OK(tas_timeline_seek(game->timeline, 10));
    game->failing_frame = 50;
    REQUIRE_ERROR(tas_timeline_seek(game->timeline, 90), TAS_ERROR_CALLBACK, "frame 50");
    cr_assert(game_obeys_the_law(game));
    finish_unharmed(game);
}

Test(failures, a_step_that_fails_in_a_check_leaves_the_state_as_it_was) {
    test_game *game = rewound_game(0);
    game->failing_frame = 45;
    REQUIRE_ERROR(tas_timeline_check(game->timeline, 10, NULL), TAS_ERROR_CALLBACK, "frame 45");
    cr_assert(game_obeys_the_law(game));
    finish_unharmed(game);
}

static void emit_null(test_game *game, const void *input, tas_step *step) {
    (void)input;
    game->during_step = NULL;
    (void)tas_step_emit(step, NULL, 4);
}

Test(failures, a_failed_emit_fails_the_step_even_if_the_game_ignores_it) {
    test_game *game = rewound_game(0);
    game->during_step = emit_null;
    REQUIRE_ERROR(tas_timeline_record(game->timeline, &loud), TAS_ERROR_ARGUMENT, "tas_step_emit");
    finish_unharmed(game);
}

static void reenter(test_game *game, const void *input, tas_step *step) {
    tas_timeline *timeline = game->timeline;
    bool arrived;
    REQUIRE_ERROR(tas_timeline_record(timeline, input), TAS_ERROR_BUSY, "step function");
    REQUIRE_ERROR(tas_timeline_play(timeline), TAS_ERROR_BUSY, "tas_timeline_play");
    REQUIRE_ERROR(tas_timeline_set_input(timeline, 0, input), TAS_ERROR_BUSY, "set_input");
    REQUIRE_ERROR(tas_timeline_seek(timeline, 0), TAS_ERROR_BUSY, "seek");
    REQUIRE_ERROR(tas_timeline_seek_slice(timeline, 0, 1, &arrived), TAS_ERROR_BUSY, "slice");
    REQUIRE_ERROR(tas_timeline_check(timeline, 1, NULL), TAS_ERROR_BUSY, "check");
    cr_assert_eq(tas_step_frame(step), 49);
}

Test(failures, the_step_function_cannot_drive_its_own_timeline) {
    test_game *game = rewound_game(0);
    game->during_step = reenter;
    REQUIRE_OK(tas_timeline_check(game->timeline, 1, NULL));
    REQUIRE_OK(tas_timeline_seek(game->timeline, 49));
    REQUIRE_OK(tas_timeline_play(game->timeline));
    game->during_step = NULL;
    REQUIRE_OK(tas_timeline_seek(game->timeline, 0));
    REQUIRE_OK(tas_timeline_seek(game->timeline, 50));
    finish_unharmed(game);
}

Test(failures, wrong_calls_are_refused_by_name) {
    test_game *game = rewound_game(0);
    tas_timeline *timeline = game->timeline;
    tas_timeline *second = NULL;
    tas_timeline_desc desc = game_timeline_desc(game);
    game_input input;
    bool arrived;
    cr_assert_eq(tas_timeline_create(&desc, &second), TAS_ERROR_BUSY);
    desc.reserved[3] = game;
    REQUIRE_ERROR(tas_timeline_create(&desc, &second), TAS_ERROR_ARGUMENT, "reserved[3]");
    desc.step = NULL;
    REQUIRE_ERROR(tas_timeline_create(&desc, &second), TAS_ERROR_ARGUMENT, "step is null");
    REQUIRE_ERROR(tas_timeline_record(timeline, NULL), TAS_ERROR_ARGUMENT, "input is null");
    REQUIRE_ERROR(tas_timeline_set_input(timeline, -1, &loud), TAS_ERROR_ARGUMENT, "negative");
    REQUIRE_ERROR(tas_timeline_set_input(timeline, INT64_MAX, &loud), TAS_ERROR_LIMIT, "frames");
    REQUIRE_ERROR(tas_timeline_get_input(timeline, -1, &input), TAS_ERROR_ARGUMENT, "negative");
    REQUIRE_ERROR(tas_timeline_seek_slice(timeline, 0, -1, &arrived), TAS_ERROR_ARGUMENT, "steps");
    REQUIRE_ERROR(tas_timeline_check(timeline, -1, NULL), TAS_ERROR_ARGUMENT, "distance");

    tas_snapshot *snapshot = NULL;
    REQUIRE_OK(tas_snapshot_take(game->state, &snapshot));
    cr_assert_eq(tas_state_restore(game->state, snapshot), TAS_ERROR_BUSY);
    tas_snapshot_destroy(snapshot);
    finish_unharmed(game);
}

enum {
    CALL_COUNT = 330
};

/* A session that records, edits, seeks, plays and checks. */
static tas_status make_call(test_game *game, int call) {
    tas_timeline *timeline = game->timeline;
    uint64_t seed = (uint64_t)call;
    game_input input = game_random_input(&seed);
    switch (call) {
    case 300:
        return tas_timeline_set_input(timeline, 280, &input);
    case 301:
        return tas_timeline_set_input(timeline, 900, &input);
    case 302:
        return tas_timeline_play(timeline);
    case 303:
        return tas_timeline_check(timeline, 40, NULL);
    case 304:
        return tas_timeline_seek(timeline, 400);
    case 305:
        return tas_timeline_seek(timeline, 20);
    default:
        return tas_timeline_record(timeline, &input);
    }
}

/* Makes each call again if it fails, and returns the final `mix`, which every input went into. */
static uint64_t run_session(test_game *game, size_t budget) {
    tas_timeline_desc desc = game_timeline_desc(game);
    desc.budget = budget;
    tas_status status = tas_timeline_create(&desc, &game->timeline);
    if (status != TAS_OK) {
        REQUIRE_ERROR(status, TAS_ERROR_MEMORY, "out of memory");
        REQUIRE_OK(tas_timeline_create(&desc, &game->timeline));
    }
    for (int call = 0; call < CALL_COUNT; call++) {
        tas_frame frame = tas_timeline_frame(game->timeline);
        tas_frame length = tas_timeline_length(game->timeline);
        status = make_call(game, call);
        if (status != TAS_OK) {
            bool is_seek = call == 304 || call == 305;
            REQUIRE_ERROR(status, TAS_ERROR_MEMORY, "out of memory");
            REQUIRE(tas_timeline_length(game->timeline) == length, "call %d changed the movie",
                    call);
            REQUIRE(is_seek ? game_obeys_the_law(game)
                            : tas_timeline_frame(game->timeline) == frame,
                    "call %d left a wrong playhead", call);
            REQUIRE_OK(make_call(game, call));
        }
        REQUIRE(call < 302 || game_obeys_the_law(game), "call %d left a wrong state", call);
    }
    return game->data.world.mix;
}

Test(failures, any_allocation_may_fail) {
    static const size_t budgets[] = {0, SMALL_BUDGET, NO_ROOM};
    for (size_t i = 0; i < TAS_COUNT(budgets); i++) {
        test_game *game = game_create();
        size_t first = game->memory.calls + 1;
        uint64_t expected = run_session(game, budgets[i]);
        size_t last = game->memory.calls;
        game_destroy(game);
        cr_assert_gt(last, first);
        for (size_t nth = first; nth <= last; nth++) {
            game = game_create();
            game->memory.fail_at = nth;
            REQUIRE(run_session(game, budgets[i]) == expected, "allocation %zu mattered", nth);
            game_destroy(game);
        }
    }
}
