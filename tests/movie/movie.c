#include "movie/internal.h"
#include "support/support.h"

typedef struct pad {
    uint8_t buttons;
    uint32_t stick;
} pad;

static const tas_field pad_fields[] = {
    TAS_FIELD(pad, buttons, TAS_U8),
    TAS_FIELD(pad, stick, TAS_U32),
};

static tas_frame first_changed = TAS_NO_FRAME;

static void note_change(void *user, tas_frame frame, const tas_log *before) {
    (void)before;
    *(tas_frame *)user = frame;
}

static tas_movie *observed_movie(size_t size, const tas_field *fields, size_t field_count) {
    tas_movie_desc desc = {
        .input_size = size, .input_fields = fields, .input_field_count = field_count};
    tas_movie *movie = NULL;
    REQUIRE_OK(tas_movie_create(&desc, &movie));
    tas_movie_observe(movie, note_change, &first_changed);
    return movie;
}

/* What the observer is told of a write. */
static tas_frame set(tas_movie *movie, tas_frame frame, const void *input) {
    first_changed = TAS_NO_FRAME;
    REQUIRE_OK(tas_movie_set_input(movie, frame, input));
    return first_changed;
}

Test(movie, padding_is_ignored_and_comes_back_as_zero) {
    tas_movie *movie = observed_movie(sizeof(pad), pad_fields, TAS_COUNT(pad_fields));
    pad inputs[3];
    memset(inputs, 0xAA, sizeof inputs);
    memset(&inputs[1], 0, sizeof inputs[1]);
    inputs[0].buttons = inputs[1].buttons = 3;
    inputs[0].stick = inputs[1].stick = 0x01020304;
    cr_assert_eq(set(movie, 0, &inputs[0]), 0);
    cr_assert_eq(set(movie, 0, &inputs[1]), TAS_NO_FRAME);
    REQUIRE_OK(tas_movie_get_input(movie, 0, &inputs[2]));
    cr_assert_arr_eq(&inputs[2], &inputs[1], sizeof(pad));
    cr_assert_arr_eq(tas_movie_read(movie, 0), &inputs[1], sizeof(pad));
    tas_movie_destroy(movie);
}

Test(movie, the_observer_hears_the_first_frame_that_changed) {
    tas_movie *movie = observed_movie(3, NULL, 0);
    cr_assert_eq(set(movie, 4, "ab"), 0);
    cr_assert_eq(set(movie, 9, "\0\0"), 5);
    cr_assert_eq(tas_movie_length(movie), 10);
    cr_assert_eq(set(movie, 7, "\0\0"), TAS_NO_FRAME);
    cr_assert_str_eq(tas_movie_read(movie, 4), "ab");
    cr_assert_eq(set(movie, 4, "cd"), 4);
    cr_assert_str_eq(tas_movie_read(movie, 4), "cd");
    cr_assert_str_eq(tas_movie_read(movie, 10), "");
    tas_movie_destroy(movie);
}

Test(movie, a_recording_changes_nothing_until_it_is_kept) {
    tas_movie *movie = observed_movie(3, NULL, 0);
    set(movie, 4, "ab");
    for (int keep = 0; keep < 2; keep++) {
        REQUIRE_OK(tas_movie_begin_record(movie, 2, "cd"));
        cr_assert_str_eq(tas_movie_read_recorded(movie), "cd");
        cr_assert_str_eq(tas_movie_read(movie, 4), "ab");
        tas_movie_end_record(movie, keep);
        cr_assert_eq(tas_movie_length(movie), keep ? 3 : 5);
        cr_assert_str_eq(tas_movie_read(movie, 2), keep ? "cd" : "");
    }
    tas_movie_destroy(movie);
}

Test(movie, wrong_descriptions_of_the_input_are_refused) {
    tas_movie *movie = NULL;
    tas_movie_desc desc = {0};
    REQUIRE_ERROR(tas_movie_create(&desc, &movie), TAS_ERROR_ARGUMENT, "input_size");
    desc.input_size = TAS_MOVIE_MAX_INPUT_SIZE + 1;
    REQUIRE_ERROR(tas_movie_create(&desc, &movie), TAS_ERROR_LIMIT, "65536 bytes");
    desc = (tas_movie_desc){.input_size = 2, .input_field_count = 2};
    REQUIRE_ERROR(tas_movie_create(&desc, &movie), TAS_ERROR_ARGUMENT, "input_fields");
    desc.input_fields = pad_fields;
    REQUIRE_ERROR(tas_movie_create(&desc, &movie), TAS_ERROR_ARGUMENT, "stick");
    cr_assert_null(movie);
}
