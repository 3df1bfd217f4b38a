/* Movies of a few kilobytes that stand for gigabytes or terabytes. */
#include "growth/work.h"

#include <stdio.h>
#include <tasline/movie.h>

enum {
    FRAMES = 99000000,
    MOST_WORK = 10000000 /* a tenth of a step for each frame */
};

static const size_t input_sizes[] = {3, 65536};
static const uint8_t pressed = 1;
static uint8_t file[1 << 20];
static uint8_t input[65536];

static tas_movie *held_movie(size_t input_size) {
    tas_movie *movie = NULL;
    REQUIRE_OK(tas_movie_create(&(tas_movie_desc){.input_size = input_size}, &movie));
    REQUIRE_WITHIN(MOST_WORK, tas_movie_set_control(movie, 0, FRAMES, 0, &pressed));
    return movie;
}

static tas_movie *reopen(tas_movie *movie, uint64_t most) {
    size_t size = 0;
    REQUIRE_WITHIN(most, tas_movie_save(movie, file, sizeof file, &size));
    tas_movie_destroy(movie);
    work_begin(UINT64_MAX, "");
    REQUIRE_OK(tas_movie_open(file, size, NULL, &movie));
    return movie;
}

static uint8_t control_at(const tas_movie *movie, tas_frame frame, size_t control) {
    REQUIRE_OK(tas_movie_copy(movie, frame, 1, input));
    return input[control];
}

Test(held_input, it_is_shifted_painted_over_and_undone_without_being_read) {
    for (size_t i = 0; i < TAS_COUNT(input_sizes); i++) {
        tas_movie *movie = reopen(held_movie(input_sizes[i]), MOST_WORK);
        REQUIRE_WITHIN(MOST_WORK, tas_movie_delete(movie, 5, 1));
        REQUIRE_WITHIN(MOST_WORK, tas_movie_undo(movie));
        REQUIRE_WITHIN(MOST_WORK, tas_movie_set_control(movie, 7, FRAMES - 8, 2, &pressed));
        movie = reopen(movie, MOST_WORK);
        cr_assert_eq(tas_movie_length(movie), FRAMES);
        cr_assert(!control_at(movie, 6, 2) && control_at(movie, 7, 2));
        cr_assert(control_at(movie, FRAMES - 2, 2) && !control_at(movie, FRAMES - 1, 2));
        cr_assert(control_at(movie, FRAMES / 2, 0) && control_at(movie, FRAMES / 2, 2));
        tas_movie_destroy(movie);
    }
}

Test(held_input, a_hundred_branches_of_it_are_saved_and_switched_by_what_they_hold) {
    tas_movie *movie = held_movie(3);
    for (int i = 1; i < 100; i++) {
        char name[16];
        (void)snprintf(name, sizeof name, "%d", i);
        REQUIRE_OK(tas_movie_add_branch(movie, name));
        /* In two edits that differ at once, and leave a hold that shares nothing with the last. */
        REQUIRE_OK(tas_movie_delete(movie, 0, FRAMES));
        REQUIRE_OK(tas_movie_set_control(movie, 0, FRAMES - i, 0, &pressed));
    }
    movie = reopen(movie, (uint64_t)3 * MOST_WORK);
    REQUIRE_WITHIN(MOST_WORK, tas_movie_switch_branch(movie, "50"));
    cr_assert(tas_movie_length(movie) == FRAMES - 49 && control_at(movie, FRAMES - 50, 0));
    tas_movie_destroy(movie);
}

Test(held_input, zeros_that_were_cut_from_among_inputs_and_repeated_are_passed_unread) {
    tas_movie *movie = NULL;
    REQUIRE_OK(tas_movie_create(&(tas_movie_desc){.input_size = 1}, &movie));
    input[0] = 1;
    REQUIRE_OK(tas_movie_paste(movie, 0, 1000, input));
    REQUIRE_OK(tas_movie_delete(movie, 0, 1));
    while (tas_movie_length(movie) < FRAMES / 2) {
        REQUIRE_OK(tas_movie_clone(movie, 0, tas_movie_length(movie)));
    }
    tas_frame end = tas_movie_length(movie);
    REQUIRE_OK(tas_movie_paste(movie, end, 1, input));
    work_begin(100000, "looking for an input");
    cr_assert_eq(tas_movie_next_input(movie, 0), end);
    cr_assert_eq(tas_movie_previous_input(movie, end), TAS_NO_FRAME);
    work_end();
    tas_movie_destroy(movie);
}
