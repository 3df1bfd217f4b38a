#include "support/game.h"

static bool cached(const test_game *game, tas_frame frame) {
    return tas_timeline_marks(game->timeline, frame) & TAS_MARK_CACHED;
}

/* How many steps a seek takes. */
static int64_t seek(test_game *game, tas_frame frame) {
    int64_t before = game->steps;
    REQUIRE_OK(tas_timeline_seek(game->timeline, frame));
    REQUIRE(tas_timeline_frame(game->timeline) == frame, "the seek missed frame %d", (int)frame);
    return game->steps - before;
}

static void record_buttons(test_game *game, uint8_t buttons) {
    REQUIRE_OK(tas_timeline_record(game->timeline, &(game_input){.buttons = buttons}));
}

Test(seeking, restoring_a_then_b_then_a_gives_the_same_bytes) {
    static game_data first;
    test_game *game = game_start(0, false);
    game_record_random(game, 4000, 1);
    cr_assert_eq(seek(game, 700), 0);
    first = game->data;
    cr_assert_eq(seek(game, 3900), 0);
    cr_assert_not(game_equal(&first, &game->data));
    cr_assert_eq(seek(game, 700), 0);
    cr_assert(game_equal(&first, &game->data) && game_obeys_the_law(game));
    game_destroy(game);
}

Test(seeking, a_block_that_grows_and_shrinks_rewinds_across_both) {
    test_game *game = game_start(0, false);
    for (uint64_t round = 0; round < 4; round++) {
        record_buttons(game, round % 2 ? BUTTON_DRAIN : BUTTON_FLOOD);
        game_record_random(game, 20, round);
    }
    for (tas_frame frame = tas_timeline_length(game->timeline); frame >= 0; frame--) {
        seek(game, frame);
        REQUIRE(game_obeys_the_law(game), "state %d is wrong", (int)frame);
    }
    game_destroy(game);
}

Test(seeking, under_a_full_budget_the_frames_just_behind_the_playhead_stay_dense) {
    test_game *game = game_start(SMALL_BUDGET, false);
    game_record_random(game, 20000, 2);
    tas_history_stats stats;
    tas_timeline_get_stats(game->timeline, &stats);
    cr_assert_lt(stats.frames, 10000);
    for (tas_frame playhead = 20000; playhead > 0; playhead -= 7001) {
        seek(game, playhead);
        int long_seeks = 0;
        for (tas_frame back = 1; back <= 60; back++) {
            REQUIRE(playhead < 20000 || cached(game, playhead - back), "a recent frame is gone");
            long_seeks += seek(game, playhead - back) > 10;
        }
        /* A seek that lands just after a keyframe has one stretch left to fill. */
        cr_assert_leq(long_seeks, 1);
        cr_assert(game_obeys_the_law(game));
    }
    game_destroy(game);
}

Test(seeking, playing_and_seeking_over_cached_frames_keeps_later_ones) {
    test_game *game = game_start(0, true);
    game_record_random(game, 3000, 3);
    cr_assert_eq(seek(game, 100), 1);
    for (int i = 0; i < 500; i++) {
        REQUIRE_OK(tas_timeline_play(game->timeline));
    }
    for (tas_frame frame = 0; frame <= 3000; frame++) {
        REQUIRE(cached(game, frame), "frame %d was dropped", (int)frame);
    }
    cr_assert_eq(seek(game, 3000), 1);
    cr_assert_eq(seek(game, 3000), 0);
    cr_assert(game_obeys_the_law(game));
    game_destroy(game);
}

Test(seeking, a_long_seek_caches_every_frame_near_its_target_and_some_far_from_it) {
    test_game *game = game_start(0, false);
    REQUIRE_OK(tas_timeline_set_input(game->timeline, 9999, &(game_input){0}));
    cr_assert_eq(seek(game, 10000), 10000);
    for (tas_frame frame = 9999; frame > 9000; frame--) {
        REQUIRE(seek(game, frame) == 0, "frame %d was not cached", (int)frame);
    }
    cr_assert_not(cached(game, 5001));
    cr_assert_lt(seek(game, 5001), 256);
    cr_assert(game_obeys_the_law(game));
    game_destroy(game);
}

Test(seeking, uncached_it_goes_on_from_the_live_state_or_else_from_the_origin) {
    test_game *game = game_start(NO_ROOM, false);
    game_record_random(game, 100, 4);
    cr_assert_eq(seek(game, 60), 60);
    cr_assert_eq(seek(game, 70), 10);
    tas_history_stats stats;
    tas_timeline_get_stats(game->timeline, &stats);
    cr_assert(stats.budget == NO_ROOM && stats.frames == 0);
    game_destroy(game);
}

Test(seeking, slices_of_one_step_arrive_uncached_and_show_the_step_that_ends_the_game) {
    test_game *game = game_start(NO_ROOM, true);
    game_record_random(game, 100, 5);
    REQUIRE_OK(tas_timeline_set_input(game->timeline, 49, &(game_input){.buttons = BUTTON_QUIT}));
    bool arrived = false;
    for (int slice = 0; slice < 100 && !arrived; slice++) {
        REQUIRE_OK(tas_timeline_seek_slice(game->timeline, 80, 1, &arrived));
        REQUIRE(game_obeys_the_law(game), "a slice stopped at a wrong state");
    }
    cr_assert(arrived && tas_timeline_frame(game->timeline) == 50);
    cr_assert(game->last_shown == 49 && game->shown_steps == 101);
    game_destroy(game);
}

Test(seeking, a_state_that_outgrows_the_budget_plays_on_and_is_cached_again_once_it_fits) {
    test_game *game = game_start(SMALL_BUDGET, false);
    game_record_random(game, 50, 6);
    record_buttons(game, BUTTON_FLOOD);
    game_record_random(game, 200, 7);
    cr_assert_not(cached(game, 251));
    uint64_t hash;
    REQUIRE_OK(tas_state_hash(game->state, &hash));
    REQUIRE_OK(tas_timeline_check(game->timeline, 5, NULL));
    record_buttons(game, BUTTON_DRAIN);
    game_record_random(game, 100, 8);
    cr_assert(cached(game, 352));
    for (tas_frame frame = 340; frame > 0; frame -= 47) {
        seek(game, frame);
        cr_assert(game_obeys_the_law(game));
    }
    game_destroy(game);
}
