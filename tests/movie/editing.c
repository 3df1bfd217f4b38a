#include "movie/internal.h"
#include "support/support.h"

#include <stdio.h>

static counter count;

static tas_movie *counted_movie(size_t size, const tas_field *fields, size_t field_count) {
    tas_allocator allocator = counting_allocator(&count);
    tas_movie_desc desc = {
        .input_size = size,
        .input_fields = fields,
        .input_field_count = field_count,
        .allocator = &allocator,
    };
    tas_movie *movie = NULL;
    REQUIRE_OK(tas_movie_create(&desc, &movie));
    return movie;
}

static void finish(tas_movie *movie) {
    tas_movie_destroy(movie);
    cr_assert_eq(count.bytes, 0);
}

static tas_movie_info info_of(const tas_movie *movie) {
    tas_movie_info info;
    tas_movie_get_info(movie, &info);
    return info;
}

static void record_frames(tas_movie *movie, uint32_t frames) {
    for (uint32_t input = 1; input <= frames; input++) {
        REQUIRE_OK(tas_movie_begin_record(movie, tas_movie_length(movie), &input));
        tas_movie_end_record(movie, true);
    }
}

Test(editing, controls_are_the_stored_leaves_of_the_table) {
    typedef struct pad {
        bool left;
        int16_t axes[2];
    } pad;
    typedef struct input {
        uint8_t volume;
        pad pads[2];
        char raw[2];
    } input;
    const tas_field pad_fields[] = {TAS_FIELD(pad, left, TAS_BOOL), TAS_FIELD(pad, axes, TAS_I16)};
    const tas_field fields[] = {
        TAS_FIELD_FLAGS(input, volume, TAS_U8, TAS_KEPT),
        TAS_NESTED(input, pads, pad, pad_fields),
        TAS_FIELD(input, raw, TAS_BYTES),
    };
    tas_movie *movie = counted_movie(sizeof(input), fields, TAS_COUNT(fields));
    cr_assert_str_eq(tas_movie_control(movie, 3)->name, "pads[1].left");
    cr_assert_str_eq(tas_movie_control(movie, 5)->name, "pads[1].axes[1]");
    cr_assert_eq(tas_movie_control(movie, 5)->offset, offsetof(input, pads[1].axes[1]));
    cr_assert_str_eq(tas_movie_control(movie, 7)->name, "raw[1]");
    cr_assert_eq(tas_movie_control(movie, 7)->kind, TAS_U8);
    cr_assert_null(tas_movie_control(movie, 8));

    uint8_t bytes[sizeof(input)];
    memset(bytes, 7, sizeof bytes);
    REQUIRE_OK(tas_movie_paste(movie, 0, 1, bytes));
    REQUIRE_OK(tas_movie_set_control(movie, 0, 1, 5, &(int16_t){-300}));
    REQUIRE_OK(tas_movie_copy(movie, 0, 1, bytes));
    cr_assert_eq(bytes[offsetof(input, pads[1].left)], 1);
    cr_assert_arr_eq(bytes + offsetof(input, pads[1].axes[1]), &(int16_t){-300}, 2);
    finish(movie);
}

Test(editing, the_largest_input_has_a_control_for_each_byte) {
    tas_movie *movie = counted_movie(TAS_MOVIE_MAX_INPUT_SIZE, NULL, 0);
    cr_assert_str_eq(tas_movie_control(movie, 65535)->name, "[65535]");
    REQUIRE_OK(tas_movie_set_control(movie, 5, 3, 65535, "x"));
    REQUIRE_OK(tas_movie_set_control(movie, 6, 3, 0, "y"));
    cr_assert_eq(tas_movie_next_input(movie, TAS_NO_FRAME), 5);
    cr_assert_eq(((const char *)tas_movie_read(movie, 7))[65535], 'x');
    finish(movie);
}

Test(editing, ranges_out_of_bounds_are_refused_before_allocating) {
    tas_movie *movie = counted_movie(1, NULL, 0);
    const tas_frame ranges[][2] = {
        {-1, 1},        {1, -1},        {INT64_MIN, INT64_MIN}, {INT64_MAX, INT64_MAX},
        {INT64_MAX, 1}, {1, INT64_MAX}, {TAS_LOG_MAX_FRAMES, 1}};
    size_t calls = count.calls;
    for (size_t i = 0; i < TAS_COUNT(ranges); i++) {
        tas_frame first = ranges[i][0];
        tas_frame frames = ranges[i][1];
        tas_status status = i < 3 ? TAS_ERROR_ARGUMENT : TAS_ERROR_LIMIT;
        const char *words = i < 3 ? "negative" : "100000000 frames";
        char byte = 1;
        REQUIRE_ERROR(tas_movie_copy(movie, first, frames, &byte), status, words);
        REQUIRE_ERROR(tas_movie_paste(movie, first, frames, &byte), status, words);
        REQUIRE_ERROR(tas_movie_insert(movie, first, frames, NULL), status, words);
        REQUIRE_ERROR(tas_movie_delete(movie, first, frames), status, words);
        REQUIRE_ERROR(tas_movie_clone(movie, first, frames), status, words);
        REQUIRE_ERROR(tas_movie_set_control(movie, first, frames, 0, &byte), status, words);
    }
    REQUIRE_ERROR(tas_movie_set_marker(movie, INT64_MAX, ""), TAS_ERROR_LIMIT, "frames");
    cr_assert_eq(count.calls, calls);
    REQUIRE_OK(tas_movie_set_marker(movie, TAS_LOG_MAX_FRAMES - 1, ""));
    REQUIRE_ERROR(tas_movie_insert(movie, 0, 1, NULL), TAS_ERROR_LIMIT, "frames");
    finish(movie);
}

Test(editing, a_control_held_for_the_longest_movie_takes_little_memory) {
    tas_movie *movie = counted_movie(4, NULL, 0);
    REQUIRE_OK(tas_movie_set_control(movie, 0, TAS_LOG_MAX_FRAMES, 2, "x"));
    REQUIRE_OK(tas_movie_paste(movie, 1, TAS_LOG_MAX_FRAMES - 2, NULL));
    cr_assert_eq(tas_movie_next_input(movie, 0), TAS_LOG_MAX_FRAMES - 1);
    cr_assert_eq(tas_movie_previous_input(movie, TAS_LOG_MAX_FRAMES - 1), 0);
    REQUIRE_ERROR(tas_movie_clone(movie, 0, 1), TAS_ERROR_LIMIT, "frames");
    cr_assert_lt(count.peak, 64 << 10);
    finish(movie);
}

Test(editing, an_undo_step_stays_small_with_a_thousand_markers_and_a_hundred_branches) {
    tas_movie *movie = counted_movie(4, NULL, 0);
    record_frames(movie, 1000000);
    cr_assert_lt(count.calls, 200000, "recording allocates by the chunk, not by the frame");
    size_t recorded = count.bytes;
    for (tas_frame i = 0; i < 1000; i++) {
        REQUIRE_OK(tas_movie_set_marker(movie, i * 1000, "a note"));
    }
    for (int i = 1; i < 100; i++) {
        char name[16];
        (void)snprintf(name, sizeof name, "%d", i);
        REQUIRE_OK(tas_movie_add_branch(movie, name));
    }
    cr_assert_lt(count.bytes - recorded, 1100 << 10);
    for (tas_frame i = 0; i < 200; i++) {
        size_t bytes = count.bytes;
        size_t calls = count.calls;
        REQUIRE_OK(tas_movie_switch_branch(movie, tas_movie_branch_name(movie, (size_t)i % 100)));
        REQUIRE_OK(tas_movie_insert(movie, i * 4999, 1, "abc"));
        REQUIRE(count.bytes - bytes < 10 << 10, "an edit took %zu bytes", count.bytes - bytes);
        REQUIRE(count.calls - calls < 500, "an edit allocated %zu times", count.calls - calls);
    }
    cr_assert_eq(tas_movie_marker_frame(movie, 999), 999002);
    finish(movie);
}

Test(editing, the_oldest_undo_steps_are_forgotten) {
    tas_movie *movie = counted_movie(1, NULL, 0);
    for (int i = 0; i < TAS_UNDO_LIMIT + 5; i++) {
        REQUIRE_OK(tas_movie_insert(movie, 0, 1, NULL));
    }
    while (info_of(movie).can_undo) {
        REQUIRE_OK(tas_movie_undo(movie));
    }
    cr_assert_eq(tas_movie_length(movie), 5);
    finish(movie);
}

Test(editing, an_edit_drops_later_hashes_and_undo_brings_them_back) {
    tas_movie *movie = counted_movie(4, NULL, 0);
    record_frames(movie, 1000);
    REQUIRE_OK(tas_movie_set_marker(movie, 1, ""));
    for (tas_frame frame = 1000; frame >= 0; frame -= 2) {
        REQUIRE_OK(tas_movie_note_hash(movie, frame, (uint64_t)frame * 3));
    }
    REQUIRE_OK(tas_movie_delete(movie, 500, 1));
    uint64_t hash = 0;
    cr_assert(tas_movie_find_hash(movie, 500, &hash) && hash == 1500);
    cr_assert(!tas_movie_find_hash(movie, 499, &hash) && !tas_movie_find_hash(movie, 502, &hash));
    cr_assert_eq(info_of(movie).hash_count, 251);
    for (int i = 0; i < 2; i++) {
        REQUIRE_OK(tas_movie_undo(movie));
        cr_assert_eq(info_of(movie).hash_count, 501);
    }
    tas_movie_drop_hashes(movie);
    REQUIRE_OK(tas_movie_redo(movie));
    cr_assert_eq(info_of(movie).hash_count, 0);
    finish(movie);
}

/* Whether the call before changed the movie. */
static bool was_edit(tas_movie *movie, tas_status status) {
    REQUIRE_OK(status);
    bool unsaved = info_of(movie).unsaved;
    tas_movie_mark_saved(movie);
    return unsaved;
}

Test(editing, credits_mark_the_movie_unsaved_and_make_no_undo_step) {
    tas_movie *movie = counted_movie(1, NULL, 0);
    for (int again = 0; again < 2; again++) {
        cr_assert_eq(was_edit(movie, tas_movie_set_text(movie, "comments", "")), !again);
        cr_assert_eq(was_edit(movie, tas_movie_set_text(movie, "author", "me")), !again);
        cr_assert_eq(was_edit(movie, tas_movie_set_rerecords(movie, 9)), !again);
    }
    cr_assert_str_eq(tas_movie_text_key(movie, 0), "author");
    cr_assert(was_edit(movie, tas_movie_set_text(movie, "author", "us")));
    cr_assert_str_eq(tas_movie_text(movie, "author"), "us");
    cr_assert(was_edit(movie, tas_movie_set_text(movie, tas_movie_text_key(movie, 0), NULL)));
    cr_assert(!was_edit(movie, tas_movie_set_text(movie, "author", NULL)));
    cr_assert_null(tas_movie_text_key(movie, 1));
    cr_assert(!info_of(movie).can_undo && info_of(movie).rerecords == 9);
    finish(movie);
}

Test(editing, making_a_movie_and_its_texts_survives_any_failed_allocation) {
    tas_allocator allocator = counting_allocator(&count);
    tas_movie_desc desc = {.game = "game", .input_size = 600, .allocator = &allocator};
    tas_status status = TAS_ERROR_MEMORY;
    for (size_t nth = 1; status != TAS_OK; nth++) {
        count.fail_at = count.calls + nth;
        tas_movie *movie = NULL;
        status = tas_movie_create(&desc, &movie);
        if (status == TAS_OK) {
            status = tas_movie_set_text(movie, "author", "me");
            cr_assert_eq(info_of(movie).text_count, status == TAS_OK);
        }
        cr_assert(status == TAS_OK || status == TAS_ERROR_MEMORY);
        finish(movie);
    }
}

Test(editing, wrong_branch_names_are_refused) {
    tas_movie *movie = counted_movie(1, NULL, 0);
    REQUIRE_OK(tas_movie_add_branch(movie, "b"));
    REQUIRE_ERROR(tas_movie_add_branch(movie, "b"), TAS_ERROR_ARGUMENT, "already");
    REQUIRE_ERROR(tas_movie_add_branch(movie, ""), TAS_ERROR_ARGUMENT, "no name");
    REQUIRE_ERROR(tas_movie_rename_branch(movie, "b", "main"), TAS_ERROR_ARGUMENT, "already");
    REQUIRE_ERROR(tas_movie_switch_branch(movie, "c"), TAS_ERROR_MISSING, "\"c\"");
    REQUIRE_ERROR(tas_movie_remove_branch(movie, "main"), TAS_ERROR_ARGUMENT, "current");
    finish(movie);
}

Test(editing, a_locked_movie_refuses_every_edit) {
    tas_movie *movie = counted_movie(1, NULL, 0);
    movie->locked = true;
    const tas_status statuses[] = {
        tas_movie_paste(movie, 0, 1, "a"),
        tas_movie_set_control(movie, 0, 1, 0, "a"),
        tas_movie_insert(movie, 0, 1, "a"),
        tas_movie_delete(movie, 0, 1),
        tas_movie_clone(movie, 0, 1),
        tas_movie_set_marker(movie, 0, "a"),
        tas_movie_add_branch(movie, "a"),
        tas_movie_switch_branch(movie, "a"),
        tas_movie_rename_branch(movie, "main", "a"),
        tas_movie_remove_branch(movie, "a"),
        tas_movie_undo(movie),
        tas_movie_redo(movie),
        tas_movie_set_text(movie, "a", "a"),
        tas_movie_set_rerecords(movie, 1),
    };
    for (size_t i = 0; i < TAS_COUNT(statuses); i++) {
        cr_assert_eq(statuses[i], TAS_ERROR_BUSY, "call %zu", i);
    }
    finish(movie);
}

Test(editing, replacing_the_contents_keeps_the_controls_and_clears_undo) {
    tas_movie *movie = counted_movie(4, NULL, 0);
    tas_movie *source = counted_movie(4, NULL, 0);
    const tas_control *control = tas_movie_control(movie, 0);
    record_frames(movie, 10);
    record_frames(source, 500);
    REQUIRE_OK(tas_movie_add_branch(source, "other"));
    REQUIRE_OK(tas_movie_set_origin(source, "state", 6));
    tas_movie_mark_saved(source);
    tas_movie_replace(movie, source);
    cr_assert_eq(tas_movie_control(movie, 0), control);
    cr_assert(!info_of(movie).can_undo && !info_of(movie).unsaved);
    cr_assert_str_eq(info_of(movie).origin, "state");
    REQUIRE_OK(tas_movie_switch_branch(movie, "other"));
    REQUIRE_OK(tas_movie_delete(movie, 0, 1));
    cr_assert_eq(tas_movie_length(movie), 499);
    cr_assert_eq(movie->memory.used, count.bytes);
    finish(movie);
}
