/* Autosave, and what a killed process, a full disk or a read-only folder leaves behind. */
#define _DEFAULT_SOURCE
#include "support/folder.h"
#include "timeline/saved.h"

#include <signal.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/wait.h>

TestSuite(journal, .init = enter_scratch_folder, .fini = leave_scratch_folder);

static struct stat stat_of(const char *path) {
    struct stat status;
    REQUIRE(stat(path, &status) == 0, "%s is not there", path);
    return status;
}

static tas_frame length_in(const char *path) {
    tas_movie *movie = NULL;
    REQUIRE_OK(tas_movie_open_file(path, NULL, &movie));
    tas_frame length = tas_movie_length(movie);
    tas_movie_destroy(movie);
    return length;
}

static test_game *journalled_game(tas_frame length) {
    test_game *game = game_start(0, false);
    game_record_random(game, length, 1);
    REQUIRE_OK(tas_timeline_autosave(game->timeline, "journal"));
    return game;
}

/* How many bytes an autosave adds. */
static off_t growth(test_game *game) {
    struct stat before = stat_of("journal");
    REQUIRE_OK(tas_timeline_autosave(game->timeline, "journal"));
    cr_assert_eq(stat_of("journal").st_ino, before.st_ino);
    return stat_of("journal").st_size - before.st_size;
}

Test(journal, it_appends_only_what_changed_and_leaves_the_movie_unsaved) {
    test_game *game = journalled_game(20000);
    tas_movie *movie = tas_timeline_movie(game->timeline);
    size_t calls = game->memory.calls;
    cr_assert_eq(growth(game), 0);
    cr_assert_eq(game->memory.calls, calls);
    game_record_random(game, 10, 2);
    cr_assert_lt(growth(game), 250);
    REQUIRE_OK(tas_movie_set_text(movie, "author", "someone"));
    REQUIRE_OK(tas_movie_set_text(movie, "gone", "soon"));
    REQUIRE_OK(tas_movie_add_branch(movie, "other"));
    cr_assert_lt(growth(game), 120);
    REQUIRE_OK(tas_movie_set_text(movie, "gone", NULL));
    REQUIRE_OK(tas_movie_insert(movie, 5, 1, NULL));
    REQUIRE_OK(tas_movie_delete(movie, 19000, 2));
    cr_assert_lt(growth(game), 5000);
    cr_assert(info_of(game).unsaved);

    REQUIRE_OK(tas_timeline_load_file(game->timeline, "journal"));
    cr_assert(info_of(game).unsaved && info_of(game).text_count == 1);
    cr_assert_str_eq(tas_movie_text(movie, "author"), "someone");
    cr_assert_eq(tas_timeline_length(game->timeline), 20009);
    game_destroy(game);
}

Test(journal, recording_keeps_it_until_it_is_ended) {
    test_game *game = journalled_game(0);
    game_record_random(game, 100, 1);
    cr_assert_eq(length_in("journal"), 90);
    REQUIRE_OK(tas_timeline_autosave(game->timeline, NULL));
    game_record_random(game, 100, 1);
    cr_assert_eq(length_in("journal"), 90);
    game_destroy(game);
}

Test(journal, it_is_written_afresh_once_it_has_grown) {
    test_game *game = journalled_game(0);
    uint64_t seed = 1;
    game_input inputs[2000];
    for (int turn = 0; turn < 300; turn++) {
        for (size_t i = 0; i < TAS_COUNT(inputs); i++) {
            inputs[i] = game_random_input(&seed);
        }
        REQUIRE_OK(tas_movie_paste(tas_timeline_movie(game->timeline), turn, 2000, inputs));
        REQUIRE_OK(tas_timeline_autosave(game->timeline, "journal"));
        REQUIRE(stat_of("journal").st_size < 300000, "it grows without end");
    }
    cr_assert_eq(length_in("journal"), 2299);
    game_destroy(game);
}

Test(journal, it_survives_being_removed_saved_over_and_loaded_over) {
    test_game *game = journalled_game(10);
    saved file = save(game);
    cr_assert_eq(remove("journal"), 0);
    game_record_random(game, 30, 2);
    cr_assert_eq(length_in("journal"), 40);
    REQUIRE_OK(tas_timeline_save_file(game->timeline, "./journal"));
    game_record_random(game, 30, 3);
    cr_assert_eq(length_in("journal"), 70);
    load(game, file);
    REQUIRE_OK(tas_timeline_autosave(game->timeline, "journal"));
    cr_assert_eq(length_in("journal"), 10);
    free(file.bytes);
    game_destroy(game);
}

Test(journal, it_is_written_afresh_after_anything_else_has_written_its_file) {
    test_game *game = journalled_game(10);
    REQUIRE_OK(tas_movie_save_file(tas_timeline_movie(game->timeline), "journal"));
    game_record_random(game, 30, 2);
    cr_assert_eq(length_in("journal"), 40);

    cr_assert_eq(truncate("journal", stat_of("journal").st_size - 1), 0);
    game_record_random(game, 30, 3);
    cr_assert_eq(length_in("journal"), 70);

    /* The time is set, as a file system's clock may not have ticked yet. */
    FILE *file = fopen("journal", "r+b");
    cr_assert(file && fputs("overwritten", file) >= 0 && fclose(file) == 0);
    cr_assert_eq(utimes("journal", (struct timeval[2]){{.tv_sec = 1}, {.tv_sec = 1}}), 0);
    game_record_random(game, 30, 4);
    cr_assert_eq(length_in("journal"), 100);
    game_destroy(game);
}

Test(journal, cut_at_any_byte_it_holds_every_whole_record) {
    test_game *game = journalled_game(0);
    off_t ends[4] = {stat_of("journal").st_size};
    for (size_t i = 1; i < TAS_COUNT(ends); i++) {
        game_record_random(game, 5, i);
        ends[i] = ends[i - 1] + growth(game);
    }
    for (off_t size = ends[3], whole = 3; size >= ends[0]; size--) {
        whole -= size < ends[whole];
        REQUIRE(truncate("journal", size) == 0 && length_in("journal") == whole * 5, "a record");
    }
    cr_assert_eq(truncate("journal", ends[0] - 1), 0);
    REQUIRE_ERROR(tas_timeline_load_file(game->timeline, "journal"), TAS_ERROR_CORRUPT, "cut");
    game_destroy(game);
}

static game_input input_at(tas_frame frame) {
    return game_random_input(&(uint64_t){(uint64_t)frame});
}

/* A long text that keeps changing makes it rewrite the journal every few flushes. */
static void write_until_killed(volatile tas_frame *flushed) {
    static char text[60000];
    test_game *game = game_start(NO_ROOM, false);
    uint64_t seed = 0;
    for (tas_frame frame = 0;; frame++) {
        if (frame % 7 == 0) {
            for (size_t i = 0; i + 1 < sizeof text; i++) {
                text[i] = (char)(1 + random_below(&seed, 127));
            }
            if (tas_movie_set_text(tas_timeline_movie(game->timeline), "noise", text) != TAS_OK ||
                tas_timeline_autosave(game->timeline, "journal") != TAS_OK ||
                (frame % 70 == 0 && tas_timeline_save_file(game->timeline, "movie") != TAS_OK)) {
                _exit(1);
            }
            *flushed = frame;
        }
        game_input input = input_at(frame);
        (void)tas_timeline_record(game->timeline, &input);
    }
}

Test(journal, a_writer_killed_at_any_moment_loses_nothing_that_it_flushed) {
    volatile tas_frame *flushed =
        mmap(NULL, sizeof *flushed, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    cr_assert_neq(flushed, MAP_FAILED);
    test_game *game = game_start(0, false);
    for (uint64_t seed = 0, round = 0; round < 30; round++) {
        *flushed = TAS_NO_FRAME;
        pid_t writer = fork();
        REQUIRE(writer >= 0, "no fork");
        if (writer == 0) {
            write_until_killed(flushed);
        }
        int status = 0;
        while (*flushed == TAS_NO_FRAME) {
            REQUIRE(waitpid(writer, &status, WNOHANG) == 0, "the writer failed");
            usleep(200);
        }
        usleep((useconds_t)random_below(&seed, 30000));
        kill(writer, SIGKILL);
        REQUIRE(waitpid(writer, &status, 0) == writer && WIFSIGNALED(status), "the writer failed");

        REQUIRE_OK(tas_timeline_load_file(game->timeline, "movie"));
        REQUIRE_OK(tas_timeline_load_file(game->timeline, "journal"));
        tas_frame length = tas_timeline_length(game->timeline);
        REQUIRE(length >= *flushed, "%d of %d frames", (int)length, (int)*flushed);
        REQUIRE_OK(tas_timeline_seek(game->timeline, length));
        static game_data replay;
        game_reset(&replay);
        for (tas_frame frame = 0; frame < length; frame++) {
            game_advance(&replay, input_at(frame));
        }
        REQUIRE(game_equal(&replay, &game->data), "wrong inputs");
    }
    game_destroy(game);
}

Test(journal, a_full_disk_is_reported_and_the_next_call_repairs_it) {
    test_game *game = journalled_game(100);
    REQUIRE_OK(tas_timeline_save_file(game->timeline, "movie"));
    cr_assert_not(info_of(game).unsaved);
    game_record_random(game, 30, 2);
    game_record_random(game, 20, 3);

    limit_file_size((rlim_t)stat_of("journal").st_size + 10);
    tas_status appended = tas_timeline_autosave(game->timeline, "journal");
    game_record_random(game, 50, 4);
    tas_status rewritten = tas_timeline_autosave(game->timeline, "journal");
    tas_status saved_status = tas_timeline_save_file(game->timeline, "movie");
    limit_file_size(RLIM_INFINITY);
    cr_assert(appended == TAS_ERROR_IO && rewritten == TAS_ERROR_IO);
    REQUIRE_ERROR(saved_status, TAS_ERROR_IO, "movie");
    cr_assert(info_of(game).unsaved);
    cr_assert(length_in("movie") == 100 && length_in("journal") == 130 && list_files(NULL) == 2);

    REQUIRE_OK(tas_timeline_autosave(game->timeline, "journal"));
    cr_assert_eq(length_in("journal"), 200);
    game_destroy(game);
}

Test(journal, a_read_only_folder_is_reported_and_the_old_file_stays) {
    test_game *game = journalled_game(10);
    REQUIRE_OK(tas_timeline_save_file(game->timeline, "movie"));
    game_record_random(game, 10, 2);
    bool is_root = geteuid() == 0; /* whom permissions do not bind */
    cr_assert(chmod("movie", 0666) == 0 && chmod(".", 0555) == 0);
    if (is_root && seteuid(65534) != 0) {
        cr_skip_test("cannot give up root");
    }
    tas_status status = tas_timeline_save_file(game->timeline, "movie");
    cr_assert((!is_root || seteuid(0) == 0) && chmod(".", 0700) == 0);
    REQUIRE_ERROR(status, TAS_ERROR_IO, "movie");
    cr_assert(info_of(game).unsaved && length_in("movie") == 10);
    game_destroy(game);
}

Test(journal, any_allocation_may_fail) {
    for (size_t nth = 1, calls = 1; calls >= nth; nth++) {
        test_game *game = journalled_game(10);
        tas_movie *movie = tas_timeline_movie(game->timeline);
        REQUIRE_OK(tas_movie_set_text(movie, "author", "someone"));
        REQUIRE_OK(tas_movie_insert(movie, 0, 2000, NULL));
        size_t before = game->memory.calls;
        game->memory.fail_at = before + nth;
        tas_status appended = tas_timeline_autosave(game->timeline, "journal");
        tas_status moved = tas_timeline_autosave(game->timeline, "other");
        calls = game->memory.calls - before + 1;
        game->memory.fail_at = 0;
        REQUIRE(length_in("journal") == (appended == TAS_OK ? 2010 : 10), "a wrong journal");
        REQUIRE(moved == TAS_OK || moved == TAS_ERROR_MEMORY, "%s", tas_last_error());
        game_record_random(game, 1, 2);
        REQUIRE_OK(tas_timeline_autosave(game->timeline, "other"));
        REQUIRE(length_in("other") == 11, "it was not repaired");
        game_destroy(game);
    }
}
