/* Opens a movie or a journal, edits all of its frames, and requires that saving it loses nothing.
 */
#include "fuzz.h"

#include <string.h>
#include <tasline/movie.h>

enum {
    SAMPLE_SIZE = 1 << 17
};

static void check_same_branch(const tas_movie *one, const tas_movie *other) {
    static uint8_t samples[2][SAMPLE_SIZE];
    tas_movie_info info;
    tas_movie_info again;
    tas_movie_get_info(one, &info);
    tas_movie_get_info(other, &again);
    FUZZ_CHECK(info.branch == again.branch && info.branch_count == again.branch_count);
    FUZZ_CHECK(info.input_size == again.input_size && info.hash_count == again.hash_count);
    FUZZ_CHECK(info.rerecords == again.rerecords && info.text_count == again.text_count);
    FUZZ_CHECK(info.marker_count == again.marker_count && info.origin_size == again.origin_size);
    for (size_t i = 0; i < info.marker_count; i++) {
        tas_frame frame = tas_movie_marker_frame(one, i);
        FUZZ_CHECK(tas_movie_marker_frame(other, i) == frame);
        FUZZ_CHECK(strcmp(tas_movie_marker(one, frame), tas_movie_marker(other, frame)) == 0);
    }

    tas_frame length = tas_movie_length(one);
    FUZZ_CHECK(tas_movie_length(other) == length);
    tas_frame count = (tas_frame)(SAMPLE_SIZE / info.input_size);
    count = count < length ? count : length;
    FUZZ_CHECK(tas_movie_copy(one, length - count, count, samples[0]) == TAS_OK);
    FUZZ_CHECK(tas_movie_copy(other, length - count, count, samples[1]) == TAS_OK);
    FUZZ_CHECK(memcmp(samples[0], samples[1], (size_t)count * info.input_size) == 0);
}

static void check_saved_again(tas_movie *movie) {
    static uint8_t bytes[1 << 20];
    size_t size = 0;
    if (tas_movie_save(movie, bytes, sizeof bytes, &size) == TAS_ERROR_LIMIT) {
        return;
    }
    tas_movie *again = NULL;
    FUZZ_CHECK(tas_movie_open(bytes, size, NULL, &again) == TAS_OK);
    check_same_branch(movie, again);
    for (size_t i = 0; i < 4 && tas_movie_branch_name(movie, i); i++) {
        FUZZ_CHECK(tas_movie_switch_branch(again, tas_movie_branch_name(movie, i)) == TAS_OK);
        FUZZ_CHECK(tas_movie_switch_branch(movie, tas_movie_branch_name(again, i)) == TAS_OK);
        check_same_branch(movie, again);
    }
    tas_movie_destroy(again);
}

/* None of these may take time by the number of frames. */
static void edit_throughout(tas_movie *movie) {
    tas_frame length = tas_movie_length(movie);
    tas_frame first = tas_movie_next_input(movie, TAS_NO_FRAME);
    FUZZ_CHECK(first <= tas_movie_previous_input(movie, length));
    FUZZ_CHECK(tas_movie_delete(movie, 0, length > 0) == TAS_OK);
    FUZZ_CHECK(tas_movie_set_control(movie, 0, length, 0, &(uint64_t){UINT64_MAX}) == TAS_OK);
    FUZZ_CHECK(length == 0 || tas_movie_previous_input(movie, length) == length - 1);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    tas_movie *movie = NULL;
    if (tas_movie_open(bytes, size, NULL, &movie) == TAS_OK) {
        check_saved_again(movie);
        edit_throughout(movie);
        check_saved_again(movie);
        tas_movie_destroy(movie);
    }
    return 0;
}
