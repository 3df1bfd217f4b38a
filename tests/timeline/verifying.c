/* A movie's hashes, and the keyframes that depend on them. */
#include "movie/file/file.h"
#include "timeline/saved.h"

static test_game *start_with(uint32_t hash_interval, uint32_t keyframe_interval) {
    test_game *game = game_create();
    tas_timeline_desc desc = game_timeline_desc(game);
    desc.hash_interval = hash_interval;
    desc.keyframe_interval = keyframe_interval;
    game_attach(game, desc);
    return game;
}

static saved make_movie(tas_frame length, uint32_t hash_interval, uint32_t keyframe_interval) {
    test_game *game = start_with(hash_interval, keyframe_interval);
    game_record_random(game, length, 1);
    REQUIRE_OK(tas_timeline_seek(game->timeline, length - 1));
    saved file = save(game);
    cr_assert(game_obeys_the_law(game));
    game_destroy(game);
    return file;
}

static test_game *viewer_of(saved file) {
    test_game *game = start_with(0, 100);
    load(game, file);
    free(file.bytes);
    return game;
}

/* Its state 71 is the first to differ. */
static test_game *broken_viewer(uint32_t hash_interval) {
    test_game *game = viewer_of(make_movie(200, hash_interval, 0));
    game->leaks_from = 70;
    return game;
}

Test(verifying, verify_names_the_first_frame_that_disagrees_and_moves_nothing) {
    test_game *game = broken_viewer(0);
    REQUIRE_OK(tas_timeline_seek(game->timeline, 10));
    tas_frame agreed;
    tas_frame disagreed;
    REQUIRE_ERROR(tas_timeline_verify(game->timeline, &agreed, &disagreed), TAS_ERROR_DESYNC,
                  "at frame 71");
    cr_assert(agreed == 70 && disagreed == 71);
    cr_assert(tas_timeline_frame(game->timeline) == 10 && game_obeys_the_law(game));
    game_destroy(game);
}

Test(verifying, sparse_hashes_name_a_stretch_and_include_the_frame_of_the_save) {
    test_game *game = broken_viewer(32);
    tas_frame agreed;
    REQUIRE_ERROR(tas_timeline_verify(game->timeline, &agreed, NULL), TAS_ERROR_DESYNC, "65 to 96");
    cr_assert_eq(agreed, 64);
    game->leaks_from = 195;
    REQUIRE_ERROR(tas_timeline_verify(game->timeline, NULL, NULL), TAS_ERROR_DESYNC, "193 to 199");
    game_destroy(game);
}

Test(verifying, playing_reports_a_disagreement_once_and_carries_on) {
    test_game *game = broken_viewer(0);
    for (tas_frame frame = 1; frame <= 200; frame++) {
        REQUIRE(tas_timeline_play(game->timeline) == (frame == 71 ? TAS_ERROR_DESYNC : TAS_OK),
                "a wrong status at frame %d", (int)frame);
        REQUIRE(tas_timeline_frame(game->timeline) == frame, "it did not step");
    }
    const char *why = NULL;
    cr_assert_eq(tas_timeline_caveats(game->timeline, &why), TAS_CAVEAT_DESYNCED);
    cr_assert(strstr(why, "frame 71"));
    game_destroy(game);
}

Test(verifying, seeking_reports_a_disagreement_once_even_far_from_its_target) {
    test_game *game = viewer_of(make_movie(2000, 0, 0));
    game->leaks_from = 70;
    REQUIRE_ERROR(tas_timeline_seek(game->timeline, 1900), TAS_ERROR_DESYNC, "frame 71");
    cr_assert_eq(tas_timeline_frame(game->timeline), 1900);
    REQUIRE_OK(tas_timeline_seek(game->timeline, 100));
    REQUIRE_OK(tas_timeline_seek(game->timeline, 2000));
    game_destroy(game);
}

Test(verifying, a_large_state_is_hashed_sparsely) {
    test_game *game = start_with(0, 0);
    REQUIRE_OK(tas_timeline_record(game->timeline, &(game_input){.buttons = BUTTON_FLOOD}));
    game_record_random(game, 159, 1);
    cr_assert_eq(info_of(game).hash_count, 1 + 10);
    game_destroy(game);
}

static tas_status count_frames(void *user, const void *input, tas_step *step) {
    (void)input;
    (void)step;
    ++*(uint32_t *)user;
    return TAS_OK;
}

Test(verifying, the_hashes_of_ten_million_frames_take_under_two_megabytes) {
    uint32_t frames = 0;
    tas_timeline_desc desc = {
        .step = count_frames, .user = &frames, .input_size = 1, .budget = NO_ROOM};
    tas_timeline *timeline = NULL;
    REQUIRE_OK(tas_state_create(NULL, &desc.state));
    REQUIRE_OK(
        tas_state_add(desc.state, &(tas_block_desc){.name = "n", .data = &frames, .size = 4}));
    REQUIRE_OK(tas_timeline_create(&desc, &timeline));
    REQUIRE_OK(tas_movie_insert(tas_timeline_movie(timeline), 0, 10000000, NULL));
    REQUIRE_OK(tas_timeline_seek(timeline, 10000000));
    saved file = save_timeline(timeline);
    cr_assert(file.size > 1000000 && file.size < 2000000, "%zu", file.size);
    free(file.bytes);
    tas_timeline_destroy(timeline);
    tas_state_destroy(desc.state);
}

static int64_t steps_to(test_game *game, tas_frame frame) {
    int64_t before = game->steps;
    REQUIRE_OK(tas_timeline_seek(game->timeline, frame));
    REQUIRE(tas_timeline_frame(game->timeline) == frame && game_obeys_the_law(game), "wrong state");
    return game->steps - before;
}

Test(keyframes, a_loaded_movie_seeks_from_them_and_saves_them_again) {
    test_game *game = viewer_of(make_movie(1000, 64, 100));
    cr_assert_eq(steps_to(game, 950), 50);
    cr_assert_eq(steps_to(game, 300), 0);
    cr_assert_eq(steps_to(game, 410), 10);
    test_game *next = viewer_of(save(game));
    cr_assert_eq(steps_to(next, 720), 20);
    game_destroy(game);
    game_destroy(next);
}

Test(keyframes, the_size_that_a_save_tells_is_enough_for_the_next_whatever_is_cached_by_then) {
    static uint8_t file[1 << 20];
    test_game *game = game_create();
    tas_timeline_desc desc = game_timeline_desc(game);
    desc.budget = SMALL_BUDGET;
    desc.hash_interval = 500;
    desc.keyframe_interval = 150;
    game_attach(game, desc);
    game_record_random(game, 3000, 1);
    test_game *viewer = start_with(0, 0);
    size_t keyframes = 0;
    for (uint64_t round = 0, seed = 1; round < 30; round++) {
        /* An edit drops hashes, so that the next save has to note those of its keyframes again. */
        if (round % 3 == 0) {
            game_input input = game_random_input(&seed);
            REQUIRE_OK(tas_timeline_set_input(game->timeline, (tas_frame)random_below(&seed, 3000),
                                              &input));
        }
        REQUIRE_OK(tas_timeline_seek(game->timeline, 3000));
        size_t told = 0;
        size_t size = 0;
        REQUIRE_OK(tas_timeline_save(game->timeline, NULL, 0, &told));
        REQUIRE(told <= sizeof file, "the file is too long");
        if (round % 2 == 0) {
            REQUIRE_OK(tas_timeline_seek(game->timeline, (tas_frame)random_below(&seed, 3000)));
        }
        REQUIRE_OK(tas_timeline_save(game->timeline, file, told, &size));
        load(viewer, (saved){file, size});
        REQUIRE(tas_timeline_length(viewer->timeline) == 3000 && !info_of(viewer).damage, "damage");
        keyframes += info_of(viewer).keyframe_count;
    }
    cr_assert_gt(keyframes, 30);
    REQUIRE_ERROR(tas_timeline_save(game->timeline, file, 100, &(size_t){0}), TAS_ERROR_LIMIT, "");
    game_destroy(viewer);
    game_destroy(game);
}

Test(keyframes, edits_and_recording_invalidate_them) {
    test_game *game = viewer_of(make_movie(1000, 0, 100));
    REQUIRE_OK(tas_timeline_set_input(game->timeline, 550, &(game_input){.stick = 5000}));
    cr_assert_eq(steps_to(game, 900), 400);
    cr_assert_eq(steps_to(game, 150), 50);
    game_record_random(game, 1, 2);
    REQUIRE_OK(tas_movie_insert(tas_timeline_movie(game->timeline), 151, 500, NULL));
    cr_assert_eq(steps_to(game, 400), 249);
    game_destroy(game);
}

Test(keyframes, steps_that_they_skip_keep_no_lag_marks_from_another_movie) {
    test_game *game = start_with(0, 0);
    for (int i = 0; i < 300; i++) {
        REQUIRE_OK(tas_timeline_record(game->timeline, &(game_input){.buttons = BUTTON_LAG}));
    }
    saved file = make_movie(300, 0, 100);
    load(game, file);
    cr_assert_eq(steps_to(game, 200), 0);
    for (tas_frame frame = 0; frame < 300; frame++) {
        REQUIRE(!(tas_timeline_marks(game->timeline, frame) & TAS_MARK_LAG), "a stale lag mark");
    }
    free(file.bytes);
    game_destroy(game);
}

Test(keyframes, one_of_the_wrong_state_is_ignored) {
    saved file = make_movie(300, 0, 100);
    tas_memory memory = tas_memory_make(NULL);
    tas_filed_states keyframes = {.memory = &memory};
    tas_movie *movie = NULL;
    REQUIRE_OK(tas_movie_decode(file.bytes, file.size,
                                &(tas_movie_reading){.keyframes = &keyframes}, &movie));
    cr_assert_eq(keyframes.count, 3);
    keyframes.items[1].frame = 201;
    REQUIRE_OK(tas_movie_write_memory(movie, &keyframes, file.bytes, file.size, &file.size));
    tas_filed_states_release(&keyframes);
    tas_movie_destroy(movie);
    test_game *game = viewer_of(file);
    cr_assert_eq(steps_to(game, 250), 150);
    game_destroy(game);
}

Test(keyframes, a_flipped_bit_in_them_costs_time_only_and_anywhere_else_is_refused) {
    saved plain = make_movie(20, 0, 0);
    saved file = make_movie(20, 0, 10);
    size_t first = plain.size + sizeof(uint64_t); /* the chunk of their total replaces the end */
    test_game *game = start_with(0, 0);
    int64_t most_steps = 0;
    for (size_t at = 0; at < file.size; at++) {
        file.bytes[at] ^= (uint8_t)(1U << at % 8);
        tas_status status = tas_timeline_load(game->timeline, file.bytes, file.size);
        REQUIRE(status == (at < first ? TAS_ERROR_CORRUPT : TAS_OK), "byte %zu: %d", at, status);
        if (status == TAS_OK) {
            int64_t steps = steps_to(game, 20);
            most_steps = steps > most_steps ? steps : most_steps;
        }
        file.bytes[at] ^= (uint8_t)(1U << at % 8);
    }
    cr_assert_eq(most_steps, 20);
    free(plain.bytes);
    free(file.bytes);
    game_destroy(game);
}
