/* Who does the sealing, and what dense regions come to. */
#include "world.h"

static void tidy_all(world *game) {
    for (bool more = true; more;) {
        REQUIRE_OK(tas_history_tidy(game->history, &more));
    }
}

Test(history_sealing, captures_leave_it_to_a_game_that_tidies_until_that_falls_behind) {
    world game;
    world_create(&game, 1, 5000, 0);
    REQUIRE_OK(world_attach(&game, (tas_history_desc){0}));
    world_record(&game, 0, 1050);
    tidy_all(&game);
    world_record(&game, 1051, 1100);
    cr_assert_lt(world_stats(&game).sealed_frames, 10);

    game.refuse_saves = true; /* it runs no callback */
    tidy_all(&game);
    game.refuse_saves = false;
    cr_assert_gt(world_stats(&game).sealed_frames, 1000);
    world_record(&game, 1101, 6000);
    cr_assert_gt(world_stats(&game).sealed_frames, 4000);
    world_destroy(&game);
}

Test(history_sealing, tidying_unseals_ahead_of_a_rewind) {
    world game;
    world_create(&game, 2, 5000, 0);
    REQUIRE_OK(world_attach(&game, (tas_history_desc){0}));
    world_record(&game, 0, 1500);
    tidy_all(&game);
    REQUIRE_OK(tas_history_restore(game.history, 1499, NULL));
    size_t before = tas_history_memory(game.history);
    tidy_all(&game);
    cr_assert_gt(tas_history_memory(game.history), before + 10000);
    world_destroy(&game);
}

/* A frame's differences look like noise there, though its values only repeat the last frame's. */
Test(history_sealing, an_array_that_shifts_costs_little_and_comes_back_in_any_order) {
    enum {
        FRAMES = 400
    };
    uint64_t checksums[FRAMES];
    world game;
    world_create(&game, 3, 300000, 500);
    game.storm_size = 200000;
    world_step(&game);
    game.storm_size++;
    REQUIRE_OK(world_attach(&game, (tas_history_desc){0}));
    for (tas_frame frame = 0; frame < FRAMES; frame++) {
        world_record(&game, frame, frame);
        checksums[frame] = world_checksum(&game);
    }
    REQUIRE_OK(tas_history_compact(game.history));
    cr_assert_lt(world_stats(&game).sealed_bytes, FRAMES * game.storm_size / 3);
    for (size_t turn = 0; turn < 150; turn++) {
        size_t frame = turn < 50 ? FRAMES - 1 - turn : random_below(&game.seed, FRAMES);
        REQUIRE_OK(tas_history_restore(game.history, (tas_frame)frame, NULL));
        REQUIRE(world_checksum(&game) == checksums[frame], "frame %zu is wrong", frame);
    }
    world_require_honest_memory(&game);
    world_destroy(&game);
}
