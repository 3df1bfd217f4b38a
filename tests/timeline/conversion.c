/* Inputs migrate by path and by value. */
#include "support/support.h"

#include <stdio.h>
#include <tasline/tasline.h>

typedef union value {
    uint8_t u8;
    int8_t i8;
    uint16_t u16;
    int16_t i16;
    uint64_t u64;
    int64_t i64;
    float f32;
    double f64;
    uint8_t bytes[8];
} value;

static value loaded;
static char why[1024];

static tas_status step(void *user, const void *input, tas_step *frame) {
    (void)user, (void)input, (void)frame;
    return TAS_OK;
}

/* Loads a movie whose frame 7 is `input` into a game with other fields. */
static tas_status migrate(const char *game, const tas_field *from, size_t from_count, value input,
                          const tas_field *to, size_t to_count) {
    tas_movie *movie = NULL;
    tas_movie_desc filed = {.game = game,
                            .input_size = sizeof input,
                            .input_fields = from,
                            .input_field_count = from_count};
    REQUIRE_OK(tas_movie_create(&filed, &movie));
    REQUIRE_OK(tas_movie_paste(movie, 7, 1, &input));
    uint8_t file[4096];
    size_t size = 0;
    REQUIRE_OK(tas_movie_save(movie, file, sizeof file, &size));
    tas_movie_destroy(movie);

    tas_timeline_desc desc = {.step = step,
                              .input_size = sizeof input,
                              .input_fields = to,
                              .input_field_count = to_count};
    REQUIRE_OK(tas_state_create(&(tas_state_desc){.game = "game"}, &desc.state));
    REQUIRE_OK(tas_state_add(
        desc.state, &(tas_block_desc){.name = "all", .data = &input, .size = sizeof input}));
    tas_timeline *timeline = NULL;
    REQUIRE_OK(tas_timeline_create(&desc, &timeline));
    tas_status status = tas_timeline_load(timeline, file, size);
    if (status == TAS_OK) {
        const char *text = NULL;
        cr_assert_eq(tas_timeline_caveats(timeline, &text), TAS_CAVEAT_UNVERIFIED);
        (void)snprintf(why, sizeof why, "%s", text);
        REQUIRE_OK(tas_timeline_get_input(timeline, 7, &loaded));
    }
    tas_timeline_destroy(timeline);
    tas_state_destroy(desc.state);
    return status;
}

static tas_field field(const char *name, size_t offset, size_t size, tas_kind kind) {
    return (tas_field){.name = name, .offset = offset, .size = size, .kind = kind};
}

static tas_status change_kind(const char *game, tas_kind from, value input, tas_kind to) {
    static const size_t sizes[] = {
        [TAS_BOOL] = 1, [TAS_U8] = 1,  [TAS_I8] = 1,  [TAS_U16] = 2, [TAS_I16] = 2,
        [TAS_F32] = 4,  [TAS_U64] = 8, [TAS_I64] = 8, [TAS_F64] = 8};
    tas_field fields[] = {field("aim", 0, sizes[from], from), field("aim", 0, sizes[to], to)};
    return migrate(game, &fields[0], 1, input, &fields[1], 1);
}

Test(conversion, a_value_loads_into_any_kind_that_holds_it) {
    REQUIRE_OK(change_kind("game", TAS_U16, (value){.u16 = 32767}, TAS_I16));
    cr_assert_eq(loaded.i16, 32767);
    REQUIRE_OK(change_kind("game", TAS_I16, (value){.i16 = -128}, TAS_I8));
    cr_assert_eq(loaded.i8, -128);
    REQUIRE_OK(change_kind("game", TAS_F32, (value){.f32 = -0x1p63F}, TAS_I64));
    cr_assert_eq(loaded.i64, INT64_MIN);
    REQUIRE_OK(change_kind("game", TAS_I64, (value){.i64 = -3}, TAS_F32));
    cr_assert_eq(loaded.f32, -3.0F);
}

Test(conversion, a_value_that_does_not_fit_is_refused_with_its_frame) {
    REQUIRE_ERROR(change_kind(NULL, TAS_U16, (value){.u16 = 32768}, TAS_I16), TAS_ERROR_MISMATCH,
                  "frame 7: the value 32768 does not fit this game's control \"aim\"");
    REQUIRE_ERROR(change_kind(NULL, TAS_I8, (value){.i8 = -1}, TAS_U64), TAS_ERROR_MISMATCH, "-1");
    REQUIRE_ERROR(change_kind(NULL, TAS_U8, (value){.u8 = 2}, TAS_BOOL), TAS_ERROR_MISMATCH, " 2 ");
    REQUIRE_ERROR(change_kind(NULL, TAS_F32, (value){.f32 = 0.5F}, TAS_I8), TAS_ERROR_MISMATCH,
                  "aim");
    REQUIRE_ERROR(change_kind(NULL, TAS_U64, (value){.u64 = UINT64_MAX}, TAS_F64),
                  TAS_ERROR_MISMATCH, "18446744073709551615");
}

Test(conversion, only_a_converted_movie_rounds_a_double_to_a_float) {
    REQUIRE_OK(change_kind(NULL, TAS_F64, (value){.f64 = 0.1}, TAS_F32));
    cr_assert_eq(loaded.f32, (float)0.1);
    REQUIRE_ERROR(change_kind("game", TAS_F64, (value){.f64 = 0.1}, TAS_F32), TAS_ERROR_MISMATCH,
                  "aim");
    REQUIRE_ERROR(change_kind(NULL, TAS_F64, (value){.f64 = 1e39}, TAS_F32), TAS_ERROR_MISMATCH,
                  "aim");
}

Test(conversion, paths_match_however_they_nest_and_in_any_case) {
    tas_field inner = field("X", 0, 1, TAS_U8);
    tas_field from[] = {{"Pos", 0, 1, TAS_STRUCT, 0, &inner, 1, 1, {0}},
                        field("a", 1, 1, TAS_U8),
                        field("A", 2, 1, TAS_U8),
                        field("pad", 3, 1, TAS_U8)};
    tas_field to[] = {field("A", 0, 1, TAS_U8), field("a", 1, 1, TAS_U8),
                      field("pos.x", 2, 1, TAS_U8), field("pad", 3, 2, TAS_U8)};
    REQUIRE_OK(migrate(NULL, from, 4, (value){.bytes = {1, 2, 3, 4}}, to, 4));
    cr_assert_arr_eq(loaded.bytes, ((uint8_t[]){3, 2, 1, 4, 0}), 5);
    cr_assert_null(strstr(why, "dropped"));
}

Test(conversion, a_control_that_was_used_and_has_no_single_match_is_named) {
    tas_field from[] = {field("a", 0, 1, TAS_U8), field("UP", 1, 1, TAS_U8),
                        field("idle", 2, 1, TAS_U8)};
    tas_field to[] = {field("a", 0, 1, TAS_U8), field("Up", 1, 1, TAS_U8),
                      field("up", 2, 1, TAS_U8)};
    REQUIRE_OK(migrate(NULL, from, 3, (value){.bytes = {1, 2}}, to, 3));
    cr_assert_arr_eq(loaded.bytes, ((uint8_t[]){1, 0, 0}), 3);
    cr_assert(strstr(why, "\"UP\"") && !strstr(why, "idle"), "%s", why);
}
