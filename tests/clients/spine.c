/* The few calls that most games make, with no option that they could leave out. */
#define _DEFAULT_SOURCE
#include "support/folder.h"
#include "support/support.h"

#include <tasline/tasline.h>

typedef struct world {
    int32_t x;
    uint8_t trail[4];
} world;

typedef struct pad {
    int8_t stick;
} pad;

enum {
    JAMMED = 99 /* the stick's value on which the step fails */
};

static world game;
static int steps;
static tas_state *state;
static tas_timeline *timeline;

static tas_status step_world(void *user, const void *input, tas_step *step) {
    (void)step;
    world *self = user;
    int8_t stick = ((const pad *)input)->stick;
    steps++;
    self->x += stick;
    self->trail[(uint32_t)self->x % 4]++;
    return stick == JAMMED ? tas_fail("the stick is jammed") : TAS_OK;
}

static void make_state(void) {
    static const tas_field fields[] = {TAS_FIELD(world, x, TAS_I32),
                                       TAS_FIELD(world, trail, TAS_U8)};
    REQUIRE_OK(tas_state_create(NULL, &state));
    tas_block_desc block = {
        .name = "world", .data = &game, .size = sizeof game, .fields = fields, .field_count = 2};
    REQUIRE_OK(tas_state_add(state, &block));
}

static void record_ten_steps_of_one(void) {
    make_state();
    tas_timeline_desc desc = {.state = state, .step = step_world, .user = &game, .input_size = 1};
    REQUIRE_OK(tas_timeline_create(&desc, &timeline));
    for (int frame = 0; frame < 10; frame++) {
        REQUIRE_OK(tas_timeline_record(timeline, &(pad){1}));
    }
}

static void destroy_all(void) {
    tas_timeline_destroy(timeline);
    tas_state_destroy(state);
}

static void require_position(tas_frame frame, tas_frame length, int32_t x) {
    cr_assert_eq(tas_timeline_frame(timeline), frame);
    cr_assert_eq(tas_timeline_length(timeline), length);
    cr_assert_eq(game.x, x);
}

Test(version, the_headers_and_the_library_have_the_version_of_the_build) {
    char text[64];
    snprintf(text, sizeof text, "%d.%d.%d", TAS_VERSION_MAJOR, TAS_VERSION_MINOR,
             TAS_VERSION_PATCH);
    cr_assert_str_eq(text, PROJECT_VERSION);
    unsigned number = tas_version();
    snprintf(text, sizeof text, "%u.%u.%u", number / 10000, number / 100 % 100, number % 100);
    cr_assert_str_eq(text, PROJECT_VERSION);
}

TestSuite(spine_state, .init = make_state, .fini = destroy_all);

Test(spine_state, a_capture_drops_later_frames_and_a_restore_finds_the_nearest) {
    tas_history *history = NULL;
    REQUIRE_OK(tas_history_create(&(tas_history_desc){.state = state}, &history));
    tas_frame got = 0;
    cr_assert_eq(tas_history_restore(history, 0, &got), TAS_ERROR_MISSING);
    for (game.x = 0; game.x < 50; game.x += 10) {
        REQUIRE_OK(tas_history_capture(history, game.x));
    }
    REQUIRE_OK(tas_history_restore(history, 25, &got));
    cr_assert(got == 20 && game.x == 20);
    game.x = -1;
    REQUIRE_OK(tas_history_capture(history, 20));
    REQUIRE_OK(tas_history_restore(history, 0, NULL));
    REQUIRE_OK(tas_history_restore(history, 40, &got));
    cr_assert(got == 20 && game.x == -1);
    cr_assert_geq(tas_history_memory(history), sizeof game);
    tas_history_destroy(history);
}

Test(spine_state, a_failed_create_leaves_null_and_a_free_state) {
    tas_history *history = (tas_history *)(void *)&game;
    REQUIRE_ERROR(tas_history_create(&(tas_history_desc){.state = state, .budget = 1}, &history),
                  TAS_ERROR_BUDGET, "bytes");
    cr_assert_null(history);
    REQUIRE_OK(tas_history_create(&(tas_history_desc){.state = state}, &history));
    tas_history_destroy(history);
}

Test(spine_state, an_allocator_from_a_later_release_is_refused) {
    tas_allocator later = {.reserved[1] = &game};
    tas_state *other = NULL;
    tas_snapshot *snapshot = NULL;
    tas_movie *movie = NULL;
    const tas_status statuses[] = {
        tas_state_create(&(tas_state_desc){.allocator = &later}, &other),
        tas_snapshot_open(NULL, 0, &later, &snapshot),
        tas_snapshot_open_file("absent", &later, &snapshot),
        tas_movie_create(&(tas_movie_desc){.input_size = 1, .allocator = &later}, &movie),
        tas_movie_open(NULL, 0, &later, &movie),
        tas_movie_open_file("absent", &later, &movie),
    };
    for (size_t i = 0; i < TAS_COUNT(statuses); i++) {
        cr_assert_eq(statuses[i], TAS_ERROR_ARGUMENT, "call %zu", i);
    }
}

TestSuite(spine, .init = record_ten_steps_of_one, .fini = destroy_all);

Test(spine, a_seek_clamps_and_a_record_drops_later_inputs) {
    REQUIRE_OK(tas_timeline_seek(timeline, INT64_MIN));
    require_position(0, 10, 0);
    REQUIRE_OK(tas_timeline_seek(timeline, INT64_MAX));
    require_position(10, 10, 10);
    cr_assert_eq(tas_timeline_play(timeline), TAS_ERROR_END);
    REQUIRE_OK(tas_timeline_seek(timeline, 3));
    REQUIRE_OK(tas_timeline_play(timeline));
    REQUIRE_OK(tas_timeline_record(timeline, &(pad){5}));
    require_position(5, 5, 9);
}

Test(spine, an_edit_runs_nothing_and_the_next_call_catches_up) {
    REQUIRE_OK(tas_timeline_set_input(timeline, 2, &(pad){1}));
    REQUIRE_OK(tas_timeline_seek(timeline, 10));
    REQUIRE_OK(tas_timeline_set_input(timeline, 2, &(pad){21}));
    REQUIRE_OK(tas_timeline_set_input(timeline, 14, &(pad){7}));
    cr_assert_eq(steps, 10);
    REQUIRE_OK(tas_timeline_play(timeline));
    require_position(11, 15, 30);
    REQUIRE_OK(tas_timeline_seek(timeline, 15));
    require_position(15, 15, 37);
}

Test(spine, a_failed_step_is_not_recorded) {
    REQUIRE_OK(tas_timeline_seek(timeline, 4));
    REQUIRE_ERROR(tas_timeline_record(timeline, &(pad){JAMMED}), TAS_ERROR_CALLBACK, "jammed");
    require_position(4, 10, 4);
    REQUIRE_OK(tas_timeline_set_input(timeline, 6, &(pad){JAMMED}));
    REQUIRE_ERROR(tas_timeline_seek(timeline, 10), TAS_ERROR_CALLBACK, "jammed");
    require_position(6, 10, 6);
}

Test(spine, a_state_serves_one_timeline_and_files_come_back) {
    tas_history *history = NULL;
    cr_assert_eq(tas_history_create(&(tas_history_desc){.state = state}, &history), TAS_ERROR_BUSY);
    tas_block_desc late = {.name = "late", .data = &steps, .size = sizeof steps};
    cr_assert_eq(tas_state_add(state, &late), TAS_ERROR_BUSY);

    uint64_t saved = 0;
    uint64_t loaded = 0;
    enter_scratch_folder();
    REQUIRE_OK(tas_state_hash(state, &saved));
    REQUIRE_OK(tas_state_save_file(state, "ten.tass"));
    REQUIRE_OK(tas_timeline_save_file(timeline, "ten.tasl"));
    cr_assert_eq(tas_state_load_file(state, "ten.tass"), TAS_ERROR_BUSY);
    REQUIRE_OK(tas_timeline_record(timeline, &(pad){1}));
    REQUIRE_OK(tas_timeline_load_file(timeline, "ten.tasl"));
    require_position(0, 10, 0);

    tas_timeline_destroy(timeline);
    timeline = NULL;
    REQUIRE_OK(tas_state_load_file(state, "ten.tass"));
    REQUIRE_OK(tas_state_hash(state, &loaded));
    cr_assert(game.x == 10 && loaded == saved);
    leave_scratch_folder();
}
