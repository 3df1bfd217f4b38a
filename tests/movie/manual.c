/* The code of docs/editing.md. */
#include "support/support.h"

#include <tasline/movie.h>

typedef struct pad {
    bool jump;
    int8_t stick;
} pad;

static tas_status make_movie(tas_movie **movie) {
    static const tas_field pad_fields[] = {
        TAS_FIELD(pad, jump, TAS_BOOL),
        TAS_FIELD(pad, stick, TAS_I8),
    };
    tas_movie_desc desc = {
        .input_size = sizeof(pad),
        .input_fields = pad_fields,
        .input_field_count = TAS_COUNT(pad_fields),
    };
    return tas_movie_create(&desc, movie);
}

static tas_status insert_jump(tas_movie *movie, tas_frame frame) {
    tas_movie_begin_group(movie);
    tas_status status = tas_movie_insert(movie, frame, 12, NULL);
    if (status == TAS_OK) {
        status = tas_movie_set_control(movie, frame, 12, 0, &(bool){true});
    }
    if (status == TAS_OK) {
        status = tas_movie_set_marker(movie, frame, "full jump");
    }
    tas_movie_end_group(movie);
    return status;
}

Test(editing, the_manuals_jump_undoes_as_one) {
    tas_movie *movie = NULL;
    REQUIRE_OK(make_movie(&movie));
    REQUIRE_OK(insert_jump(movie, 30));
    cr_assert_eq(tas_movie_next_input(movie, 0), 30);
    cr_assert_str_eq(tas_movie_marker(movie, 30), "full jump");
    REQUIRE_OK(tas_movie_undo(movie));
    cr_assert_eq(tas_movie_length(movie), 0);
    cr_assert_null(tas_movie_marker(movie, 30));
    tas_movie_destroy(movie);
}
