/* What the history keeps and refuses when memory is short. */
#include "world.h"

Test(history_budget, too_small_a_budget_is_refused_with_one_that_works) {
    world game;
    world_create(&game, 1, 100000, 0);
    size_t need = world_least_budget(&game);
    REQUIRE_ERROR(world_attach(&game, (tas_history_desc){.budget = need - 1}), TAS_ERROR_BUDGET,
                  "needs at least ");
    REQUIRE_OK(world_attach(&game, (tas_history_desc){.budget = need}));
    world_record(&game, 0, 2000);
    world_require_honest_memory(&game);
    world_destroy(&game);
}

Test(history_budget, a_full_budget_stays_dense_behind_the_playhead_and_even_far_from_it) {
    const tas_frame last = 200000;
    world game;
    world_create(&game, 2, 2000, 0);
    REQUIRE_OK(world_attach(&game, (tas_history_desc){.budget = 500 << 10}));
    world_record(&game, 0, last);
    world_require_honest_memory(&game);
    cr_assert_lt(world_stats(&game).frames, last / 10);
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
    world_record(&game, 0, 100);
    uint64_t checksum = world_checksum(&game);
    world_resize_list(&game, 2 << 20);
    REQUIRE_ERROR(tas_history_capture(game.history, 101), TAS_ERROR_BUDGET, "needs at least");
    world_require_honest_memory(&game);
    cr_assert_eq(world_stats(&game).frames, 101);
    REQUIRE_OK(tas_history_restore(game.history, 101, NULL));
    cr_assert_eq(world_checksum(&game), checksum);
    world_destroy(&game);
}

Test(history_budget, the_default_budget_grows_with_the_state) {
    const size_t grown = 40 << 20;
    world game;
    world_create(&game, 4, 2000, 0);
    REQUIRE_OK(world_attach(&game, (tas_history_desc){0}));
    world_record(&game, 0, 10);
    uint64_t checksum = world_checksum(&game);
    world_resize_list(&game, grown);
    world_record(&game, 11, 12);
    world_require_honest_memory(&game);
    cr_assert_leq(world_stats(&game).budget, (65 << 20) + 4 * grown);
    REQUIRE_OK(tas_history_restore(game.history, 10, NULL));
    cr_assert_eq(world_checksum(&game), checksum);
    world_destroy(&game);
}

Test(history_budget, a_window_keeps_its_frames_in_constant_memory) {
    world game;
    world_create(&game, 5, 30000, 0);
    REQUIRE_OK(world_attach(&game, (tas_history_desc){.window = 8}));
    for (tas_frame frame = 0; frame < 5000; frame++) {
        world_record(&game, frame, frame);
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
    world_record(&game, 0, 50);
    game.refuse_saves = true;
    REQUIRE_ERROR(tas_history_capture(game.history, 10), TAS_ERROR_CALLBACK, "not now");
    REQUIRE_ERROR(tas_history_capture(game.history, -1), TAS_ERROR_ARGUMENT, "negative");
    cr_assert_eq(world_stats(&game).frames, 51);
    world_destroy(&game);
}

static tas_status refuse_to_hash(void *user, uint64_t *hash) {
    *hash = 0;
    return ((world *)user)->refuse_saves ? tas_fail("no hash") : TAS_OK;
}

Test(history_budget, a_hash_that_fails_keeps_the_later_frames) {
    world game;
    int token = 0;
    uint64_t hash;
    world_create(&game, 6, 2000, 0);
    world refuser = {0};
    tas_block_desc block = {.name = "token",
                            .data = &token,
                            .size = sizeof token,
                            .hash = refuse_to_hash,
                            .user = &refuser};
    REQUIRE_OK(tas_state_add(game.state, &block));
    REQUIRE_OK(world_attach(&game, (tas_history_desc){0}));
    world_record(&game, 0, 50);
    REQUIRE_OK(tas_history_restore(game.history, 20, NULL));
    refuser.refuse_saves = true;
    REQUIRE_ERROR(tas_history_capture_hashed(game.history, 21, &hash), TAS_ERROR_CALLBACK,
                  "no hash");
    cr_assert_eq(world_stats(&game).frames, 51);
    world_destroy(&game);
}

/* Returns how many frames are held long after. */
static int64_t survive_a_frame_of(size_t size, size_t budget) {
    world game;
    world_create(&game, 1, 2000, 0);
    REQUIRE_OK(world_attach(&game, (tas_history_desc){.budget = budget}));
    world_record(&game, 0, 25000);
    int64_t frames = world_stats(&game).frames;
    world_resize_list(&game, size);
    tas_status status = tas_history_capture(game.history, 24990);
    REQUIRE(status == TAS_OK ? tas_history_nearest(game.history, INT64_MAX) == 24990
                             : status == TAS_ERROR_BUDGET && size > budget / 3 &&
                                   world_stats(&game).frames == frames,
            "a frame of %zu bytes gave %d", size, status);
    world_require_honest_memory(&game);
    world_resize_list(&game, 0);
    world_record(&game, 25001, 50000);
    world_require_honest_memory(&game);
    frames = world_stats(&game).frames;
    world_destroy(&game);
    return frames;
}

Test(history_budget, a_frame_of_any_size_is_kept_or_changes_nothing_and_the_budget_comes_back) {
    const size_t budget = 600 << 10;
    int64_t usual = survive_a_frame_of(0, budget);
    for (size_t size = 20000; size < 2 * budget; size += size / 2) {
        int64_t frames = survive_a_frame_of(size, budget);
        REQUIRE(frames > usual * 4 / 5, "after a frame of %zu bytes, it holds %ld frames, not %ld",
                size, (long)frames, (long)usual);
    }
}

/* The history counts a context's real size if that passes its guess, and so would be over. */
Test(history_budget, zstd_stays_within_the_budget_at_every_level) {
    for (int32_t level = -2; level <= 19; level++) {
        world game;
        world_create(&game, 8, 16384, 0);
        REQUIRE_OK(world_attach(&game, (tas_history_desc){.budget = 480 << 10, .level = level}));
        for (tas_frame frame = 0; frame < 1200; frame++) {
            game.storm_size = frame % 16 ? 0 : 1000;
            world_record(&game, frame, frame);
            REQUIRE(tas_history_memory(game.history) <= 480 << 10, "over, at level %d", (int)level);
        }
        world_require_honest_memory(&game);
        REQUIRE(world_stats(&game).sealed_frames > 50, "level %d sealed nothing", (int)level);
        world_destroy(&game);
    }
}

Test(history_budget, a_small_state_starts_small) {
    world game;
    world_create(&game, 9, 5000, 0);
    REQUIRE_OK(world_attach(&game, (tas_history_desc){0}));
    world_record(&game, 0, 3600);
    cr_assert_lt(tas_history_memory(game.history), 500 << 10);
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
