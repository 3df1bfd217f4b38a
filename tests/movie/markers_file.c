/* Markers are filed as patches to other branches' and to a journal's. */
#include "movie/file/file.h"
#include "support/support.h"

#include <stdio.h>

enum {
    MARKERS = 400,
    SPACING = 10,
    LENGTH = MARKERS * SPACING
};

static void name_of(uint64_t number, char name[24]) {
    (void)snprintf(name, 24, "%llx", (unsigned long long)number);
}

static tas_movie *marked_movie(const tas_allocator *allocator, tas_frame start) {
    tas_movie *movie = NULL;
    REQUIRE_OK(
        tas_movie_create(&(tas_movie_desc){.input_size = 1, .allocator = allocator}, &movie));
    for (tas_frame i = 0; i < MARKERS; i++) {
        char note[24];
        name_of((uint64_t)i, note);
        REQUIRE_OK(tas_movie_set_marker(movie, start + i * SPACING, note));
    }
    return movie;
}

/* An edit that would push a marker out of range is refused, which is as good as any other. */
static void edit_at_random(tas_movie *movie, tas_frame start, uint64_t *seed) {
    tas_frame frame = start + (tas_frame)random_below(seed, LENGTH);
    tas_frame count = (tas_frame)random_below(seed, random_below(seed, 4) ? 15 : 500);
    size_t branches = tas_document_branch_count(&movie->contents.document);
    char name[24];
    name_of(random_bits(seed), name);
    switch (random_below(seed, 10)) {
    case 0:
    case 1:
        (void)tas_movie_insert(movie, frame, count, NULL);
        break;
    case 2:
    case 3:
        (void)tas_movie_delete(movie, frame, count);
        break;
    case 4:
        (void)tas_movie_set_marker(movie, frame, name);
        break;
    case 5:
        (void)tas_movie_set_marker(
            movie, tas_movie_marker_frame(movie, random_below(seed, MARKERS)), NULL);
        break;
    case 6:
        REQUIRE_OK(tas_movie_add_branch(movie, name));
        break;
    case 7:
        REQUIRE_OK(tas_movie_switch_branch(
            movie, tas_movie_branch_name(movie, random_below(seed, branches))));
        break;
    case 8:
        (void)tas_movie_remove_branch(
            movie, tas_movie_branch_name(movie, random_below(seed, branches * 4)));
        break;
    default:
        (void)tas_movie_undo(movie);
    }
}

static void require_holds(const tas_buffer *file, size_t size, const tas_document *document) {
    tas_movie *opened = NULL;
    REQUIRE_OK(tas_movie_open(file->bytes, size, NULL, &opened));
    const tas_document *filed = &opened->contents.document;
    size_t count = tas_document_branch_count(document);
    REQUIRE(tas_document_branch_count(filed) == count && filed->current == document->current,
            "other branches");
    for (size_t i = 0; i < count; i++) {
        const tas_branch *own = tas_document_branch(document, i);
        const tas_branch *other = tas_document_branch(filed, i);
        REQUIRE(tas_log_first_difference(&own->log, &other->log) == TAS_NO_FRAME, "other inputs");
        for (size_t m = 0; m <= tas_markers_count(own->markers); m++) {
            tas_marker wanted = tas_markers_at(own->markers, m);
            tas_marker got = tas_markers_at(other->markers, m);
            REQUIRE(got.frame == wanted.frame &&
                        (!got.note || strcmp(got.note->bytes, wanted.note->bytes) == 0),
                    "marker %zu of branch %zu differs", m, i);
        }
    }
    tas_movie_destroy(opened);
}

static tas_baseline baseline_of(const tas_movie *movie) {
    const tas_document *document = &movie->contents.document;
    return (tas_baseline){.document = tas_document_copy(document),
                          .branch_count = tas_document_branch_count(document)};
}

Test(markers_file, saves_and_journals_keep_them_through_any_edits_even_at_the_last_frames) {
    for (uint64_t round = 0; round < 8; round++) {
        uint64_t seed = round;
        tas_frame start = round % 2 ? TAS_LOG_MAX_FRAMES - LENGTH : 0;
        tas_movie *movie = marked_movie(NULL, start);
        tas_movie_writer journal = {.container.out.memory = &movie->memory};
        const tas_buffer *file = &journal.container.out.buffer;
        REQUIRE_OK(tas_movie_write_start(&journal, movie, TAS_CONTAINER_JOURNAL));
        for (int turn = 0; turn < 20; turn++) {
            tas_baseline old = baseline_of(movie);
            size_t old_size = file->size;
            for (size_t count = random_below(&seed, 10); count > 0; count--) {
                edit_at_random(movie, start, &seed);
            }
            REQUIRE_OK(tas_movie_write_changes(&journal, movie, &old));
            require_holds(file, file->size, &movie->contents.document);
            require_holds(file, old_size + random_below(&seed, file->size - old_size),
                          &old.document);
            tas_document_release(&old.document);
        }
        tas_movie_writer whole = {.container.out.memory = &movie->memory};
        REQUIRE_OK(tas_movie_write_start(&whole, movie, TAS_CONTAINER_MOVIE));
        REQUIRE_OK(tas_container_end(&whole.container));
        require_holds(&whole.container.out.buffer, whole.container.out.buffer.size,
                      &movie->contents.document);
        tas_writer_release(&whole.container.out);
        tas_writer_release(&journal.container.out);
        tas_movie_destroy(movie);
    }
}

static void edit_in_three_places(tas_movie *movie) {
    REQUIRE_OK(tas_movie_insert(movie, LENGTH / 4, 3, NULL));
    REQUIRE_OK(tas_movie_delete(movie, LENGTH / 2, 15));
    REQUIRE_OK(tas_movie_set_marker(movie, LENGTH * 3 / 4 + 1, "new"));
}

Test(markers_file, edits_far_apart_take_few_bytes_and_a_torn_journal_shows_all_of_them_or_none) {
    tas_movie *movie = marked_movie(NULL, 0);
    tas_movie_writer journal = {.container.out.memory = &movie->memory};
    const tas_buffer *file = &journal.container.out.buffer;
    REQUIRE_OK(tas_movie_write_start(&journal, movie, TAS_CONTAINER_JOURNAL));
    tas_baseline old = baseline_of(movie);
    size_t old_size = file->size;
    edit_in_three_places(movie);
    REQUIRE_OK(tas_movie_write_changes(&journal, movie, &old));
    cr_assert_lt(file->size - old_size, 300);
    require_holds(file, file->size, &movie->contents.document);
    for (size_t size = old_size; size < file->size; size++) {
        require_holds(file, size, &old.document);
    }
    file->bytes[file->size - 1] ^= 1;
    require_holds(file, file->size, &old.document);
    tas_document_release(&old.document);
    tas_writer_release(&journal.container.out);
    tas_movie_destroy(movie);
}

Test(markers_file, any_allocation_of_saving_them_may_fail) {
    counter count = {0};
    tas_allocator allocator = counting_allocator(&count);
    tas_movie *movie = marked_movie(&allocator, 0);
    REQUIRE_OK(tas_movie_add_branch(movie, "before"));
    edit_in_three_places(movie);
    REQUIRE_OK(tas_movie_add_branch(movie, "after"));
    size_t bytes = count.bytes;
    size_t size = 0;
    for (size_t nth = 1; count.calls >= count.fail_at; nth++) {
        count.fail_at = count.calls + nth;
        tas_status status = tas_movie_save(movie, NULL, 0, &size);
        REQUIRE(status == (count.calls >= count.fail_at ? TAS_ERROR_MEMORY : TAS_OK),
                "allocation %zu", nth);
        REQUIRE(count.bytes == bytes, "allocation %zu leaks", nth);
    }
    tas_movie_destroy(movie);
}
