/* What the history keeps and refuses when memory is short. */
#include "world.h"

static void record(world *game, tas_frame from, tas_frame to) {
    for (tas_frame frame = from; frame <= to; frame++) {
        world_step(game);
        REQUIRE_OK(tas_history_capture(game->history, frame));
    }
}

static tas_history_stats stats_of(const world *game) {
    tas_history_stats stats;
    tas_history_get_stats(game->history, &stats);
    return stats;
}

Test(history_budget, too_small_a_budget_is_refused_with_one_that_works) {
    world game;
    world_create(&game, 1, 100000, 0);
    size_t need = world_least_budget(&game);
    REQUIRE_ERROR(world_attach(&game, (tas_history_desc){.budget = need - 1}), TAS_ERROR_BUDGET,
                  "needs at least ");
    REQUIRE_OK(world_attach(&game, (tas_history_desc){.budget = need}));
    record(&game, 0, 2000);
    world_require_honest_memory(&game);
    world_destroy(&game);
}

Test(history_budget, a_full_budget_stays_dense_behind_the_playhead_and_even_far_from_it) {
    const tas_frame last = 200000;
    world game;
    world_create(&game, 2, 2000, 0);
    REQUIRE_OK(world_attach(&game, (tas_history_desc){.budget = 640 << 10}));
    record(&game, 0, last);
    world_require_honest_memory(&game);
    cr_assert_lt(stats_of(&game).frames, last / 10);
    for (tas_frame frame = 0; frame <= last; frame++) {
        tas_frame gap = frame - tas_history_nearest(game.history, frame);
        REQUIRE(gap <= (frame > last - 2000 ? 0 : last / 20) && gap <= frame,
                "frame %ld is %ld from a held one", (long)frame, (long)gap);
    }
    world_destroy(&game);
}

Test(history_budget, outgrowing_the_budget_fails_the_capture_and_keeps_the_past) {
    world game;
    world_create(&game, 3, 2000, 0);
    REQUIRE_OK(world_attach(&game, (tas_history_desc){.budget = 1 << 20}));
    record(&game, 0, 100);
    uint64_t checksum = world_checksum(&game);
    world_resize_list(&game, 2 << 20);
    REQUIRE_ERROR(tas_history_capture(game.history, 101), TAS_ERROR_BUDGET, "needs at least");
    world_require_honest_memory(&game);
    cr_assert_eq(stats_of(&game).frames, 101);
    REQUIRE_OK(tas_history_restore(game.history, 101, NULL));
    cr_assert_eq(world_checksum(&game), checksum);
    world_destroy(&game);
}

Test(history_budget, the_default_budget_grows_with_the_state) {
    const size_t grown = 40 << 20;
    world game;
    world_create(&game, 4, 2000, 0);
    REQUIRE_OK(world_attach(&game, (tas_history_desc){0}));
    record(&game, 0, 10);
    uint64_t checksum = world_checksum(&game);
    world_resize_list(&game, grown);
    record(&game, 11, 12);
    world_require_honest_memory(&game);
    cr_assert_leq(stats_of(&game).budget, (65 << 20) + 4 * grown);
    REQUIRE_OK(tas_history_restore(game.history, 10, NULL));
    cr_assert_eq(world_checksum(&game), checksum);
    world_destroy(&game);
}

Test(history_budget, a_window_keeps_its_frames_in_constant_memory) {
    world game;
    world_create(&game, 5, 30000, 0);
    REQUIRE_OK(world_attach(&game, (tas_history_desc){.window = 8}));
    for (tas_frame frame = 0; frame < 5000; frame++) {
        record(&game, frame, frame);
        REQUIRE(frame < 8 || tas_history_nearest(game.history, frame - 8) == frame - 8,
                "frame %ld left the window early", (long)(frame - 8));
    }
    cr_assert_lt(tas_history_memory(game.history), 2 * game.map_size);
    world_destroy(&game);
}

Test(history_budget, a_failed_capture_keeps_the_frames_that_it_would_have_replaced) {
    world game;
    world_create(&game, 6, 2000, 500);
    REQUIRE_OK(world_attach(&game, (tas_history_desc){0}));
    record(&game, 0, 50);
    game.refuse_saves = true;
    REQUIRE_ERROR(tas_history_capture(game.history, 10), TAS_ERROR_CALLBACK, "not now");
    REQUIRE_ERROR(tas_history_capture(game.history, -1), TAS_ERROR_ARGUMENT, "negative");
    cr_assert_eq(stats_of(&game).frames, 51);
    world_destroy(&game);
}

Test(history_budget, frames_may_lie_any_distance_apart) {
    static const tas_frame frames[] = {5,        6, UINT32_MAX, (tas_frame)3 << 31, INT64_MAX - 1,
                                       INT64_MAX};
    uint64_t checksums[TAS_COUNT(frames)];
    world game;
    world_create(&game, 7, 2000, 500);
    REQUIRE_OK(world_attach(&game, (tas_history_desc){0}));
    for (size_t i = 0; i < TAS_COUNT(frames); i++) {
        world_step(&game);
        REQUIRE_OK(tas_history_capture(game.history, frames[i]));
        checksums[i] = world_checksum(&game);
    }
    REQUIRE_ERROR(tas_history_restore(game.history, 4, NULL), TAS_ERROR_MISSING, "before 4");
    for (size_t i = 0; i < TAS_COUNT(frames); i++) {
        REQUIRE_OK(tas_history_restore(game.history, frames[i], NULL));
        cr_assert_eq(world_checksum(&game), checksums[i]);
    }
    world_destroy(&game);
}
