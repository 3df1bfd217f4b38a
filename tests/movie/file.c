/* A movie's file, with no game attached. */
#include "movie/file/file.h"
#include "support/support.h"

#include <stdio.h>

static uint8_t file[8 << 20];
static size_t file_size;

static tas_movie *random_movie(tas_frame length) {
    tas_movie *movie = NULL;
    REQUIRE_OK(tas_movie_create(&(tas_movie_desc){.game = "game", .input_size = 2}, &movie));
    uint64_t seed = 1;
    for (size_t i = 0; i < (size_t)length * 2; i++) {
        file[i] = (uint8_t)random_bits(&seed);
    }
    REQUIRE_OK(tas_movie_paste(movie, 0, length, file));
    return movie;
}

static void save(const tas_movie *movie) {
    REQUIRE_OK(tas_movie_save(movie, file, sizeof file, &file_size));
}

static tas_movie *reopen(const tas_movie *movie, counter *count) {
    save(movie);
    tas_allocator allocator = counting_allocator(count);
    tas_movie *again = NULL;
    REQUIRE_OK(tas_movie_open(file, file_size, &allocator, &again));
    return again;
}

static void require_same_branches(const tas_movie *one, const tas_movie *other) {
    size_t count = tas_document_branch_count(&one->contents.document);
    cr_assert_eq(tas_document_branch_count(&other->contents.document), count);
    for (size_t i = 0; i < count; i++) {
        const tas_branch *first = tas_document_branch(&one->contents.document, i);
        const tas_branch *second = tas_document_branch(&other->contents.document, i);
        REQUIRE(tas_log_compare(&first->log, &second->log, UINT64_MAX) == TAS_NO_FRAME, "inputs");
        for (size_t m = 0; m <= tas_markers_count(first->markers); m++) {
            REQUIRE(tas_markers_at(first->markers, m).frame ==
                        tas_markers_at(second->markers, m).frame,
                    "markers");
        }
    }
}

Test(movie_file, text_survives_whatever_its_bytes) {
    const char *odd = "\xFF\xC0 caf\xC3\xA9\r\n\t\x1B[2J=1+1";
    tas_movie *movie = random_movie(3);
    REQUIRE_OK(tas_movie_set_text(movie, odd, odd));
    REQUIRE_OK(tas_movie_set_text(movie, "empty", ""));
    REQUIRE_OK(tas_movie_set_marker(movie, 99999999, odd));
    REQUIRE_OK(tas_movie_rename_branch(movie, "main", odd));
    REQUIRE_OK(tas_movie_set_rerecords(movie, UINT64_MAX));
    counter count = {0};
    tas_movie *again = reopen(movie, &count);
    cr_assert_str_eq(tas_movie_text(again, odd), odd);
    cr_assert_str_eq(tas_movie_text(again, "empty"), "");
    cr_assert_str_eq(tas_movie_marker(again, 99999999), odd);
    cr_assert_str_eq(tas_movie_branch_name(again, 0), odd);
    tas_movie_info info;
    tas_movie_get_info(again, &info);
    cr_assert(info.rerecords == UINT64_MAX && !info.unsaved && !info.can_undo && !info.origin);
    cr_assert_str_eq(info.game, "game");
    tas_movie_destroy(movie);
    tas_movie_destroy(again);
}

Test(movie_file, a_hundred_branches_share_their_inputs_wherever_they_differ) {
    tas_movie *movie = random_movie(1000000);
    uint64_t seed = 2;
    for (tas_frame frame = 0; frame < 1000000; frame += 1000) {
        REQUIRE_OK(tas_movie_set_marker(movie, frame, "a note that says something"));
    }
    for (int i = 1; i < 100; i++) {
        char name[16];
        (void)snprintf(name, sizeof name, "%d", i);
        REQUIRE_OK(tas_movie_add_branch(movie, name));
        REQUIRE_OK(tas_movie_insert(movie, (tas_frame)random_below(&seed, 1000000), 1, "ab"));
        REQUIRE_OK(tas_movie_paste(movie, (tas_frame)random_below(&seed, 1000000), 1, "cd"));
    }
    /* One branch alone has 2 MB of inputs. */
    for (int generation = 0; generation < 3; generation++) {
        static counter counts[3];
        tas_movie *again = reopen(movie, &counts[generation]);
        cr_assert_lt(file_size, 2600000);
        cr_assert_lt(counts[generation].bytes, 8000000, "%zu", counts[generation].bytes);
        require_same_branches(movie, again);
        tas_movie_destroy(movie);
        movie = again;
    }
    tas_movie_destroy(movie);
}

Test(movie_file, frames_that_were_cloned_are_stored_once) {
    tas_movie *movie = random_movie(1500);
    while (tas_movie_length(movie) < 50000000) {
        REQUIRE_OK(tas_movie_clone(movie, 0, tas_movie_length(movie)));
    }
    counter count = {0};
    tas_movie *again = reopen(movie, &count);
    cr_assert(file_size < 20000 && count.peak < 1000000, "%zu, %zu", file_size, count.peak);
    require_same_branches(movie, again);
    tas_movie_destroy(movie);
    tas_movie_destroy(again);
}

static tas_movie *small_movie(void) {
    tas_movie *movie = random_movie(40);
    REQUIRE_OK(tas_movie_set_origin(movie, "origin", 6));
    REQUIRE_OK(tas_movie_set_text(movie, "author", "someone"));
    REQUIRE_OK(tas_movie_set_marker(movie, 3, "note"));
    REQUIRE_OK(tas_movie_note_hash(movie, 2, 22));
    REQUIRE_OK(tas_movie_add_branch(movie, "other"));
    REQUIRE_OK(tas_movie_insert(movie, 20, 5000, NULL));
    return movie;
}

Test(movie_file, every_cut_and_every_flipped_bit_is_refused) {
    tas_movie *movie = small_movie();
    save(movie);
    tas_movie_destroy(movie);
    for (size_t size = 0; size < file_size; size++) {
        REQUIRE_ERROR(tas_movie_open(file, size, NULL, &movie), TAS_ERROR_CORRUPT, "cut short");
    }
    for (size_t bit = 0; bit < file_size * 8; bit++) {
        file[bit / 8] ^= (uint8_t)(1U << bit % 8);
        REQUIRE_ERROR(tas_movie_open(file, file_size, NULL, &movie), TAS_ERROR_CORRUPT, "");
        file[bit / 8] ^= (uint8_t)(1U << bit % 8);
    }
}

Test(movie_file, any_allocation_of_opening_may_fail) {
    tas_movie *movie = small_movie();
    counter count = {0};
    tas_movie_destroy(reopen(movie, &count));
    tas_movie_destroy(movie);
    tas_allocator allocator = counting_allocator(&count);
    for (size_t nth = count.calls; nth > 0; nth--) {
        count = (counter){.fail_at = nth};
        REQUIRE_ERROR(tas_movie_open(file, file_size, &allocator, &movie), TAS_ERROR_MEMORY, "");
        REQUIRE(!movie && count.bytes == 0, "allocation %zu leaks", nth);
    }
}

Test(movie_file, a_movie_that_compresses_to_nearly_nothing_still_opens) {
    tas_movie *movie = random_movie(0);
    memset(file, 1, sizeof file);
    for (int i = 0; i < 3; i++) {
        REQUIRE_OK(tas_movie_insert(movie, 0, (tas_frame)sizeof file / 2, file));
    }
    counter count = {0};
    tas_movie *again = reopen(movie, &count);
    cr_assert(file_size > 8000 && file_size < 9000, "%zu", file_size);
    require_same_branches(movie, again);
    tas_movie_destroy(movie);
    tas_movie_destroy(again);
}

/* Opens an empty movie, followed by an EDIT chunk with this payload. */
static void require_refused(const void *payload, size_t size, tas_status status,
                            const char *words) {
    tas_movie *movie = random_movie(0);
    tas_movie_writer writer = {.container.out.memory = &movie->memory};
    REQUIRE_OK(tas_movie_write_start(&writer, movie, TAS_CONTAINER_MOVIE));
    tas_container_add(&writer.container, "EDIT", TAS_CHUNK_COMPRESSED, payload, size);
    REQUIRE_OK(tas_container_end(&writer.container));
    tas_buffer *bytes = &writer.container.out.buffer;
    counter count = {0};
    tas_allocator allocator = counting_allocator(&count);
    tas_movie *opened = NULL;
    REQUIRE_ERROR(tas_movie_open(bytes->bytes, bytes->size, &allocator, &opened), status, words);
    cr_assert(count.bytes == 0 && count.peak < 20000000, "%zu", count.peak);
    tas_writer_release(&writer.container.out);
    tas_movie_destroy(movie);
}

/* No rerecords or texts, one branch, which is current, and its index and name. */
#define BRANCH "\0\0\0\1\0\0\1b\0"
#define REFUSED(payload, status, words) require_refused(payload, sizeof(payload) - 1, status, words)

Test(movie_file, sound_chunks_with_impossible_contents_are_refused_by_name) {
    REFUSED("\0\0\0\xE9\7\0", TAS_ERROR_LIMIT, "branches");
    REFUSED("\0\0\0\1\1", TAS_ERROR_CORRUPT, "current branch");
    REFUSED("\0\0\0\2\0", TAS_ERROR_CORRUPT, "branch is missing");
    REFUSED("\0\0\0\2\0\1\4main\0\0\0\0\0\0\0\0\0\0", TAS_ERROR_CORRUPT, "\"main\" already");
    REFUSED(BRANCH "\x81\x80\x80\x80\2", TAS_ERROR_LIMIT, "100000000 frames");
    REFUSED(BRANCH "\7\1\0", TAS_ERROR_CORRUPT, "inputs that are not there");
    REFUSED(BRANCH "\x82\x80\x80\x20", TAS_ERROR_CORRUPT, "branch \"b\"");
    REFUSED(BRANCH "\0\0\0\0\0\0\0\1\0", TAS_ERROR_CORRUPT, "hashes that are not there");
    REFUSED(BRANCH "\0\2", TAS_ERROR_CORRUPT, "based on a branch that is not there");
    REFUSED(BRANCH "\0\0\0\0\0\0\0\0\1hashhash\1", TAS_ERROR_CORRUPT, "past its end");
}

Test(movie_file, a_tiny_file_cannot_ask_for_much) {
    static uint8_t payload[32 << 20];
    size_t size = sizeof(BRANCH "\6ab") - 1;
    memcpy(payload, BRANCH "\6ab", size + 1);
    require_refused(payload, sizeof payload, TAS_ERROR_LIMIT, "would unpack to more");
    for (; size < 3000000; size += 3) {
        memcpy(payload + size, (uint8_t[]){4 + TAS_STRETCH_COPY, 1, 0}, 3);
    }
    require_refused(payload, size, TAS_ERROR_LIMIT, "would unpack to more");
}
