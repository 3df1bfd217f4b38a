/* Saving and loading a timeline's movie. */
#include "movie/internal.h"
#include "timeline/saved.h"

#include <stdio.h>

Test(files, a_saved_movie_loads_on_its_origin_and_replays) {
    test_game *author = game_create();
    author->data.world.x = -7;
    game_attach(author, game_timeline_desc(author));
    game_record_random(author, 500, 1);
    saved file = save(author);

    test_game *viewer = game_start(0, false);
    tas_movie *movie = tas_timeline_movie(viewer->timeline);
    game_record_random(viewer, 20, 2);
    load(viewer, file);
    const char *why = NULL;
    cr_assert_eq(tas_timeline_caveats(viewer->timeline, &why), 0);
    cr_assert_str_empty(why);
    cr_assert_eq(tas_timeline_movie(viewer->timeline), movie);
    cr_assert_eq(tas_timeline_frame(viewer->timeline), 0);
    cr_assert_eq(viewer->data.world.x, -7);
    cr_assert(tas_timeline_marks(viewer->timeline, 1) & TAS_MARK_STALE);
    cr_assert_not(info_of(viewer).unsaved || info_of(viewer).can_undo);
    cr_assert_eq(info_of(viewer).hash_count, 500);

    REQUIRE_OK(tas_timeline_seek(viewer->timeline, 500));
    cr_assert(game_equal(&viewer->data, &author->data));
    tas_frame agreed;
    tas_frame disagreed;
    REQUIRE_OK(tas_timeline_verify(viewer->timeline, &agreed, &disagreed));
    cr_assert(agreed == 500 && disagreed == TAS_NO_FRAME);
    free(file.bytes);
    game_destroy(author);
    game_destroy(viewer);
}

/* A game of one number, to which the first byte of each input is added. */
typedef struct tiny {
    union {
        int32_t narrow;
        int64_t wide;
    } total;
    tas_state *state;
    tas_timeline *timeline;
} tiny;

typedef struct tiny_desc {
    tas_state_desc state;
    bool is_wide;
    int32_t first_total;
    size_t input_size;
    const tas_field *input_fields;
    size_t input_field_count;
} tiny_desc;

static tas_status step_tiny(void *user, const void *input, tas_step *step) {
    (void)step;
    ((tiny *)user)->total.narrow += *(const uint8_t *)input;
    return TAS_OK;
}

static void start_tiny(tiny *game, tiny_desc desc) {
    *game = (tiny){.total.wide = 0};
    game->total.narrow = desc.first_total;
    tas_field total = {"total", 0, desc.is_wide ? 8 : 4, .kind = desc.is_wide ? TAS_I64 : TAS_I32};
    tas_block_desc block = {.name = "tiny",
                            .data = &game->total,
                            .size = sizeof game->total,
                            .fields = &total,
                            .field_count = 1};
    REQUIRE_OK(tas_state_create(&desc.state, &game->state));
    REQUIRE_OK(tas_state_add(game->state, &block));
    tas_timeline_desc timeline = {
        .state = game->state,
        .step = step_tiny,
        .user = game,
        .input_size = desc.input_size ? desc.input_size : 2,
        .input_fields = desc.input_fields,
        .input_field_count = desc.input_field_count,
    };
    REQUIRE_OK(tas_timeline_create(&timeline, &game->timeline));
}

static void stop_tiny(tiny *game) {
    tas_timeline_destroy(game->timeline);
    tas_state_destroy(game->state);
}

/* Three frames of the bytes 1 and 2. */
static saved tiny_movie(tiny_desc desc) {
    tiny game;
    start_tiny(&game, desc);
    for (int i = 0; i < 3; i++) {
        REQUIRE_OK(tas_timeline_record(game.timeline, (uint8_t[8]){1, 2}));
    }
    saved file = save_timeline(game.timeline);
    stop_tiny(&game);
    return file;
}

/* Loads and frees the file. The timeline's own save must then load with no caveat. */
static void require_caveats(tiny *game, saved file, uint32_t flags, const char *words) {
    REQUIRE_OK(tas_timeline_load(game->timeline, file.bytes, file.size));
    free(file.bytes);
    const char *why = NULL;
    cr_assert_eq(tas_timeline_caveats(game->timeline, &why), flags, "%s", why);
    cr_assert(strstr(why, words), "%s", why);
    cr_assert_eq(tas_timeline_length(game->timeline), 3);
    cr_assert_eq(tas_timeline_verify(game->timeline, NULL, NULL),
                 flags ? TAS_ERROR_MISSING : TAS_OK);

    file = save_timeline(game->timeline);
    REQUIRE_OK(tas_timeline_load(game->timeline, file.bytes, file.size));
    cr_assert_eq(tas_timeline_caveats(game->timeline, NULL), 0);
    free(file.bytes);
}

static void require_mismatch(saved file, tiny_desc desc, const char *words) {
    tiny game;
    start_tiny(&game, desc);
    REQUIRE_OK(tas_timeline_record(game.timeline, (uint8_t[8]){9}));
    REQUIRE_ERROR(tas_timeline_load(game.timeline, file.bytes, file.size), TAS_ERROR_MISMATCH,
                  words);
    cr_assert_eq(game.total.narrow, desc.first_total + 9);
    cr_assert(tas_timeline_frame(game.timeline) == 1 && tas_timeline_length(game.timeline) == 1);
    free(file.bytes);
    stop_tiny(&game);
}

Test(files, a_movie_of_another_game_is_refused) {
    require_mismatch(tiny_movie((tiny_desc){.state.game = "chess"}),
                     (tiny_desc){.state.game = "go"}, "\"chess\", not \"go\"");
}

Test(files, a_movie_of_another_version_keeps_its_inputs_and_its_origin) {
    tiny game;
    start_tiny(&game, (tiny_desc){.state.version = 2});
    require_caveats(&game, tiny_movie((tiny_desc){.state.version = 1, .first_total = 40}),
                    TAS_CAVEAT_UNVERIFIED, "version 1");
    REQUIRE_OK(tas_timeline_seek(game.timeline, 3));
    cr_assert_eq(game.total.narrow, 43);
    stop_tiny(&game);
}

Test(files, an_origin_of_another_schema_migrates) {
    tiny game;
    start_tiny(&game, (tiny_desc){.is_wide = true});
    require_caveats(&game, tiny_movie((tiny_desc){.first_total = -40}), TAS_CAVEAT_UNVERIFIED,
                    "other blocks or fields");
    cr_assert_eq(game.total.wide, -40);
    stop_tiny(&game);
}

Test(files, the_inputs_survive_an_origin_that_is_refused_by_name) {
    tiny game;
    start_tiny(&game, (tiny_desc){.first_total = 7});
    require_caveats(&game, tiny_movie((tiny_desc){.first_total = 100}), 0, "");
    require_caveats(&game, tiny_movie((tiny_desc){.is_wide = true, .first_total = 40}),
                    TAS_CAVEAT_UNVERIFIED | TAS_CAVEAT_OTHER_ORIGIN, "total");
    cr_assert_eq(game.total.narrow, 7);
    stop_tiny(&game);
}

typedef struct old_pad {
    uint8_t left;
    uint8_t right;
} old_pad;

typedef struct new_pad {
    uint8_t fire;
    int32_t right;
} new_pad;

static const tas_field old_fields[] = {TAS_FIELD(old_pad, left, TAS_U8),
                                       TAS_FIELD(old_pad, right, TAS_U8)};
static const tas_field new_fields[] = {TAS_FIELD(new_pad, fire, TAS_U8),
                                       TAS_FIELD(new_pad, right, TAS_I32)};
static const tiny_desc old_game = {.input_fields = old_fields, .input_field_count = 2};
static const tiny_desc new_game = {
    .input_size = sizeof(new_pad), .input_fields = new_fields, .input_field_count = 2};

Test(files, inputs_migrate_by_name) {
    tiny game;
    start_tiny(&game, new_game);
    require_caveats(&game, tiny_movie(old_game), TAS_CAVEAT_UNVERIFIED, "input had other fields");
    new_pad input;
    REQUIRE_OK(tas_timeline_get_input(game.timeline, 2, &input));
    cr_assert(input.fire == 0 && input.right == 2);
    stop_tiny(&game);
}

Test(files, opaque_inputs_load_into_described_ones_of_their_size) {
    tiny game;
    start_tiny(&game, old_game);
    require_caveats(&game, tiny_movie((tiny_desc){0}), TAS_CAVEAT_UNVERIFIED, "input");
    old_pad input;
    REQUIRE_OK(tas_timeline_get_input(game.timeline, 2, &input));
    cr_assert(input.left == 1 && input.right == 2);
    stop_tiny(&game);
}

Test(files, inputs_that_do_not_fit_are_refused) {
    tas_field narrow[] = {TAS_FIELD(old_pad, left, TAS_U8), TAS_FIELD(old_pad, right, TAS_BOOL)};
    require_mismatch(tiny_movie(old_game),
                     (tiny_desc){.input_fields = narrow, .input_field_count = 2}, "right");
    require_mismatch(tiny_movie((tiny_desc){0}), (tiny_desc){.input_size = 3}, "2 bytes");
    tiny_desc stranger = new_game;
    stranger.input_field_count = 1;
    require_mismatch(tiny_movie(old_game), stranger, "none of its input fields");
}

static saved save_movie(tas_movie *movie) {
    saved file = {.bytes = malloc(4096)};
    REQUIRE_OK(tas_movie_save(movie, file.bytes, 4096, &file.size));
    tas_movie_destroy(movie);
    return file;
}

Test(files, a_converted_movie_starts_where_the_game_does) {
    tas_movie *movie = NULL;
    REQUIRE_OK(tas_movie_create(&(tas_movie_desc){.input_size = 2}, &movie));
    REQUIRE_OK(tas_movie_paste(movie, 0, 3, "\1\0\1\0\1\0"));
    tiny game;
    start_tiny(&game, (tiny_desc){.state.game = "go", .first_total = 7});
    require_caveats(&game, save_movie(movie), TAS_CAVEAT_UNVERIFIED, "no hashes");
    REQUIRE_OK(tas_timeline_seek(game.timeline, 3));
    cr_assert_eq(game.total.narrow, 10);
    stop_tiny(&game);
}

static saved without_savestate(saved file) {
    tas_movie *movie = NULL;
    REQUIRE_OK(tas_movie_open(file.bytes, file.size, NULL, &movie));
    REQUIRE_OK(tas_movie_set_origin(movie, NULL, 0));
    free(file.bytes);
    return save_movie(movie);
}

Test(files, an_origin_that_is_only_a_hash_must_match_the_fresh_game) {
    tiny_desc desc = {.first_total = 7};
    tiny game;
    start_tiny(&game, desc);
    require_caveats(&game, without_savestate(tiny_movie(desc)), 0, "");
    stop_tiny(&game);
    require_mismatch(without_savestate(tiny_movie(desc)), (tiny_desc){0}, "only its hash");
}

static test_game *rewound_game(void) {
    test_game *game = game_create();
    tas_timeline_desc desc = game_timeline_desc(game);
    desc.keyframe_interval = 10;
    game_attach(game, desc);
    game_record_random(game, 30, 1);
    REQUIRE_OK(tas_timeline_seek(game->timeline, 25));
    return game;
}

static void require_unchanged(test_game *game) {
    REQUIRE(tas_timeline_frame(game->timeline) == 25 && tas_timeline_length(game->timeline) == 30 &&
                info_of(game).unsaved && info_of(game).can_undo,
            "the timeline changed");
    REQUIRE(game_obeys_the_law(game), "the state changed");
}

Test(files, a_save_cut_at_any_byte_is_refused_and_changes_nothing) {
    test_game *game = rewound_game();
    saved file = save(game);
    for (size_t size = 0; size < file.size; size++) {
        REQUIRE_ERROR(tas_timeline_load(game->timeline, file.bytes, size), TAS_ERROR_CORRUPT, "");
    }
    require_unchanged(game);
    free(file.bytes);
    game_destroy(game);
}

Test(files, any_allocation_of_a_load_may_fail) {
    test_game *author = rewound_game();
    REQUIRE_OK(tas_movie_add_branch(tas_timeline_movie(author->timeline), "other"));
    game_record_random(author, 20, 2);
    saved file = save(author);
    size_t failures = 0;
    size_t nth = 0;
    for (bool reached = true; reached;) {
        test_game *game = rewound_game();
        game->memory.fail_at = game->memory.calls + ++nth;
        tas_status status = tas_timeline_load(game->timeline, file.bytes, file.size);
        if (status != TAS_OK) {
            failures++;
            REQUIRE_ERROR(status, TAS_ERROR_MEMORY, "out of memory");
            require_unchanged(game);
            load(game, file);
        }
        if (tas_timeline_seek(game->timeline, 45) != TAS_OK) {
            REQUIRE_OK(tas_timeline_seek(game->timeline, 45));
        }
        REQUIRE(game_equal(&game->data, &author->data), "allocation %zu mattered", nth);
        REQUIRE(tas_timeline_caveats(game->timeline, NULL) == 0, "a caveat");
        reached = game->memory.calls >= game->memory.fail_at;
        game_destroy(game);
    }
    cr_assert_gt(failures, 20);
    free(file.bytes);
    game_destroy(author);
}

Test(files, any_allocation_of_a_save_may_fail) {
    static uint8_t bytes[1 << 16];
    for (size_t nth = 1, calls = 1; calls >= nth; nth++) {
        test_game *game = rewound_game();
        size_t before = game->memory.calls;
        size_t size = 0;
        game->memory.fail_at = before + nth;
        tas_status status = tas_timeline_save(game->timeline, bytes, sizeof bytes, &size);
        calls = game->memory.calls - before + 1;
        game->memory.fail_at = 0;
        REQUIRE(status == TAS_OK || status == TAS_ERROR_MEMORY, "%s", tas_last_error());
        REQUIRE_OK(tas_timeline_seek(game->timeline, 25));
        require_unchanged(game);
        if (status == TAS_OK) {
            load(game, (saved){bytes, size});
            REQUIRE_OK(tas_timeline_verify(game->timeline, NULL, NULL));
        }
        game_destroy(game);
    }
}

Test(files, saving_and_verifying_leave_a_state_that_an_edit_has_made_stale) {
    test_game *game = rewound_game();
    uint64_t mix = game->data.world.mix;
    REQUIRE_OK(tas_timeline_set_input(game->timeline, 15, &(game_input){.stick = 5000}));
    free(save(game).bytes);
    REQUIRE_OK(tas_timeline_verify(game->timeline, NULL, NULL));
    cr_assert_eq(game->data.world.mix, mix);
    REQUIRE_OK(tas_timeline_seek(game->timeline, 25));
    require_unchanged(game);
    game_destroy(game);
}

Test(files, a_game_whose_callbacks_fail_still_saves_its_inputs) {
    test_game *game = rewound_game();
    game->saves_fail = true;
    saved file = save(game);
    game->saves_fail = false;
    load(game, file);
    cr_assert_eq(tas_timeline_length(game->timeline), 30);
    free(file.bytes);
    game_destroy(game);
}

static void edit_and_load(test_game *game, const void *input, tas_step *step) {
    (void)step;
    tas_timeline *timeline = game->timeline;
    REQUIRE_ERROR(tas_movie_delete(tas_timeline_movie(timeline), 0, 1), TAS_ERROR_BUSY, "step");
    REQUIRE_ERROR(tas_timeline_load(timeline, input, 1), TAS_ERROR_BUSY, "load");
    REQUIRE_ERROR(tas_timeline_save(timeline, NULL, 0, &(size_t){0}), TAS_ERROR_BUSY, "save");
    REQUIRE_ERROR(tas_timeline_verify(timeline, NULL, NULL), TAS_ERROR_BUSY, "verify");
    REQUIRE_ERROR(tas_timeline_autosave(timeline, NULL), TAS_ERROR_BUSY, "autosave");
    game->during_step = NULL;
}

Test(files, the_step_function_cannot_edit_or_replace_the_movie) {
    test_game *game = rewound_game();
    game->during_step = edit_and_load;
    REQUIRE_OK(tas_timeline_play(game->timeline));
    cr_assert_null(game->during_step);
    game_destroy(game);
}

Test(files, the_budget_holds_with_1000_markers_and_100_branches) {
    test_game *game = game_start(SMALL_BUDGET, false);
    tas_movie *movie = tas_timeline_movie(game->timeline);
    game_record_random(game, 3000, 1);
    for (tas_frame frame = 0; frame < 3000; frame += 3) {
        REQUIRE_OK(tas_movie_set_marker(movie, frame, "a note"));
    }
    for (int i = 1; i < 100; i++) {
        char name[16];
        (void)snprintf(name, sizeof name, "%d", i);
        REQUIRE_OK(tas_movie_add_branch(movie, name));
        REQUIRE_OK(tas_timeline_set_input(game->timeline, 2800 + i, &(game_input){.stick = 5000}));
        REQUIRE_OK(tas_timeline_seek(game->timeline, 3000));
    }
    saved file = save(game);
    load(game, file);
    REQUIRE_OK(tas_timeline_seek(game->timeline, 3000));
    tas_history_stats stats;
    tas_timeline_get_stats(game->timeline, &stats);
    cr_assert_gt(stats.frames, 100);
    cr_assert_leq(stats.sealed_bytes + stats.recent_bytes + stats.working_bytes + stats.zstd_bytes,
                  SMALL_BUDGET);
    cr_assert_lt(game->memory.bytes, SMALL_BUDGET + (2 << 20));
    free(file.bytes);
    game_destroy(game);
}
