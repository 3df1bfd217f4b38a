#include "support/game.h"

static const game_input idle = {0};
static const game_input push = {.stick = 2000};

Test(editing, editing_a_frame_keeps_later_inputs_and_does_not_run_the_game) {
    test_game *game = game_start(0, false);
    game_record_random(game, 100, 1);
    game_input before;
    game_input after;
    REQUIRE_OK(tas_timeline_get_input(game->timeline, 99, &before));
    REQUIRE_OK(tas_timeline_set_input(game->timeline, 40, &push));
    REQUIRE_OK(tas_timeline_get_input(game->timeline, 99, &after));
    cr_assert_eq(before.stick, after.stick);
    cr_assert_eq(game->steps, 100);
    REQUIRE_OK(tas_timeline_seek(game->timeline, 100));
    cr_assert_eq(game->steps, 160);
    cr_assert(game_obeys_the_law(game));
    game_destroy(game);
}

Test(editing, after_an_edit_of_frame_0_no_later_state_is_cached) {
    test_game *game = game_start(0, false);
    game_record_random(game, 3000, 2);
    REQUIRE_OK(tas_timeline_set_input(game->timeline, 0, &push));
    for (tas_frame frame = 1; frame < 3000; frame++) {
        REQUIRE(tas_timeline_marks(game->timeline, frame) == TAS_MARK_STALE, "a state survived");
    }
    REQUIRE_OK(tas_timeline_seek(game->timeline, 1500));
    cr_assert_eq(game->steps, 4500);
    cr_assert(game_obeys_the_law(game));
    game_destroy(game);
}

Test(editing, an_edit_behind_a_half_finished_seek_leaves_no_stale_state) {
    test_game *game = game_start(0, false);
    REQUIRE_OK(tas_timeline_set_input(game->timeline, 499, &push));
    bool arrived = true;
    REQUIRE_OK(tas_timeline_seek_slice(game->timeline, 500, 200, &arrived));
    cr_assert(!arrived && tas_timeline_frame(game->timeline) == 200);
    REQUIRE_OK(tas_timeline_set_input(game->timeline, 150, &push));
    REQUIRE_OK(tas_timeline_seek_slice(game->timeline, 500, 350, &arrived));
    cr_assert(arrived && game_obeys_the_law(game));
    game_destroy(game);
}

Test(editing, recording_the_input_that_is_there_still_drops_later_ones) {
    test_game *game = game_start(0, false);
    REQUIRE_OK(tas_timeline_set_input(game->timeline, 49, &push));
    REQUIRE_OK(tas_timeline_seek(game->timeline, 50));
    REQUIRE_OK(tas_timeline_seek(game->timeline, 20));
    REQUIRE_OK(tas_timeline_record(game->timeline, &idle));
    cr_assert_eq(tas_timeline_length(game->timeline), 21);
    cr_assert_eq(tas_timeline_marks(game->timeline, 22), TAS_MARK_STALE | TAS_MARK_PAST_END);
    game_destroy(game);
}

static void require_zero_padding(test_game *game, const void *input, tas_step *step) {
    (void)game;
    (void)step;
    cr_assert_eq(((const uint8_t *)input)[1], 0);
}

Test(editing, padding_reaches_the_step_as_zero) {
    test_game *game = game_start(0, false);
    game->during_step = require_zero_padding;
    game_input input;
    memset(&input, 1, sizeof input);
    REQUIRE_OK(tas_timeline_record(game->timeline, &input));
    cr_assert_eq(game->data.world.x, 100 + 0x0101);
    game_destroy(game);
}

Test(editing, the_game_goes_past_its_end_once_an_input_changes) {
    test_game *game = game_start(0, false);
    REQUIRE_OK(tas_timeline_set_input(game->timeline, 99, &push));
    REQUIRE_OK(tas_timeline_set_input(game->timeline, 30, &(game_input){.buttons = BUTTON_QUIT}));
    REQUIRE_OK(tas_timeline_seek(game->timeline, 100));
    cr_assert_eq(tas_timeline_frame(game->timeline), 31);
    REQUIRE_ERROR(tas_timeline_play(game->timeline), TAS_ERROR_END, "game ends at frame 31");
    REQUIRE_ERROR(tas_timeline_record(game->timeline, &idle), TAS_ERROR_END, "frame 31");
    REQUIRE_OK(tas_timeline_set_input(game->timeline, 30, &idle));
    REQUIRE_OK(tas_timeline_seek(game->timeline, 1000));
    cr_assert_eq(tas_timeline_frame(game->timeline), 100);
    game_destroy(game);
}

static void emit_every_size(test_game *game, const void *input, tas_step *step) {
    (void)game;
    (void)input;
    for (size_t size = 0; size < 27; size++) {
        REQUIRE_OK(tas_step_emit(step, "abcdefghijklmnopqrstuvwxyz", size));
    }
}

Test(events, they_come_in_order_and_aligned_for_played_frames_and_never_for_seeks) {
    test_game *game = game_start(NO_ROOM, true);
    game->during_step = emit_every_size;
    tas_event event;
    REQUIRE_OK(tas_timeline_record(game->timeline, &idle));
    REQUIRE_OK(tas_timeline_record(game->timeline, &idle));
    REQUIRE_OK(tas_timeline_seek(game->timeline, 1));
    cr_assert_not(tas_timeline_poll(game->timeline, &event));

    REQUIRE_OK(tas_timeline_play(game->timeline));
    REQUIRE_OK(tas_timeline_seek(game->timeline, 2));
    for (size_t size = 0; size < 27; size++) {
        cr_assert(tas_timeline_poll(game->timeline, &event));
        cr_assert(event.frame == 1 && event.size == size);
        cr_assert_eq((uintptr_t)event.data % _Alignof(max_align_t), 0);
        cr_assert_eq(memcmp(event.data, "abcdefghijklmnopqrstuvwxyz", size), 0);
    }
    cr_assert_not(tas_timeline_poll(game->timeline, &event));
    game_destroy(game);
}
