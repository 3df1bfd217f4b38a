/* The movie's file, its journals, and the questions about them. */
#define _DEFAULT_SOURCE

#include "desk.h"
#include "player/keeper.h"
#include "support/folder.h"

#include <fcntl.h>
#include <sys/stat.h>

static keeper kept;

static void run_for_panels(void *user, player_command command) {
    keeper_run(user, command);
}

static void start(const char *movie) {
    const options flags = {
        .movie = movie, .frames = TAS_NO_FRAME, .seek = TAS_NO_FRAME, .ticks = TAS_NO_FRAME};
    desk_open(&toy_game, 0, 0);
    REQUIRE_OK(session_keep_start(&desk));
    REQUIRE_OK(movie ? session_load(&desk, movie) : TAS_OK);
    panels_set_host(desk_panels, &(panels_host){.run = run_for_panels, .user = &kept});
    keeper_open(&kept, &desk, desk_panels, &flags, "./");
}

static void stop(void) {
    REQUIRE_OK(keeper_close(&kept));
    desk_close();
}

static void lengthen(tas_frame frames) {
    REQUIRE_OK(tas_movie_insert(desk.movie, 0, frames, NULL));
    kept.touched = true;
    keeper_update(&kept, 0);
}

static tas_frame length_of(const char *path) {
    tas_movie *movie;
    REQUIRE_OK(tas_movie_open_file(path, NULL, &movie));
    tas_frame length = tas_movie_length(movie);
    tas_movie_destroy(movie);
    return length;
}

static void date(const char *path, time_t seconds) {
    REQUIRE(utimensat(AT_FDCWD, path, (struct timespec[]){{seconds, 0}, {seconds, 0}}, 0) == 0,
            "no %s", path);
}

static void answer(panels_answer chosen) {
    REQUIRE(panels_asking(desk_panels), "nothing is asked");
    click(area_center(prompt_button(desk_panels, chosen)));
}

static void pick(player_command command, const char *text) {
    run(command);
    panels_type(desk_panels, text);
    run(COMMAND_CONFIRM);
}

static void open_all(void) {
    enter_scratch_folder();
    start(NULL);
    lengthen(5);
    pick(COMMAND_SAVE_AS, "five");
}

static void close_all(void) {
    stop();
    leave_scratch_folder();
}

TestSuite(files, .init = open_all, .fini = close_all);

Test(files, any_number_of_journals_wait_and_come_latest_first) {
    for (tas_frame length = 1; length <= 40; length++) {
        stop();
        start(NULL);
        run(COMMAND_CANCEL);
        lengthen(length);
        date(kept.journal.path.text, 1000 - (time_t)length);
    }
    stop();
    date("autosave-40.tasl", 1);
    start(NULL);
    cr_assert(shows("has 1 frames") && shows("39 more"));
    for (int i = 0; i < 39; i++) {
        answer(ANSWER_DECLINE);
    }
    answer(ANSWER_ACCEPT);
    cr_assert(session_length(&desk) == 40 && keeper_unsaved(&kept));
    cr_assert_eq(length_of("autosave-17-old.tasl"), 17);
}

Test(files, a_journal_from_the_first_release_is_offered_and_one_that_cannot_be_read_stays) {
    REQUIRE_OK(tas_timeline_autosave(desk.timeline, "autosave-9.tasl"));
    stop();
    date("autosave-9.tasl", 1);
    FILE *damaged = fopen("autosave-2.tasl", "w");
    cr_assert(damaged && fputs("words", damaged) >= 0 && fclose(damaged) == 0);
    start(NULL);
    cr_assert(shows("cannot be read"));
    answer(ANSWER_ACCEPT);
    cr_assert(desk.message.is_error && disk_look("autosave-2.tasl").exists);
    stop();
    start(NULL);
    answer(ANSWER_DECLINE);
    answer(ANSWER_ACCEPT);
    cr_assert(session_length(&desk) == 5 && !kept.path.text[0]);
}

Test(files, opening_a_movie_offers_its_journal_and_tells_if_the_file_is_newer) {
    lengthen(2);
    stop();
    date("autosave-1.tasl", 1);
    start(NULL);
    answer(ANSWER_CANCEL);
    keeper_open_file(&kept, "five.tasl");
    cr_assert(session_length(&desk) == 5 && shows("saved since then"));
    answer(ANSWER_ACCEPT);
    run(COMMAND_SAVE);
    cr_assert(length_of("five.tasl") == 7 && !disk_look("autosave-1.tasl").exists);
}

Test(files, work_outlasts_a_failed_save_and_a_failed_open) {
    lengthen(2);
    cr_assert(shows("five.tasl") && shows("unsaved"));
    pick(COMMAND_SAVE_AS, "absent/seven");
    cr_assert(desk.message.is_error);
    keeper_open_file(&kept, "autosave-1.lock");
    answer(ANSWER_DECLINE);
    cr_assert(desk.message.is_error && session_length(&desk) == 7);
    lengthen(1);
    cr_assert_eq(length_of("autosave-1.tasl"), 8);
    cr_assert(remove("five.tasl") == 0 && mkdir("five.tasl", 0700) == 0);
    run(COMMAND_QUIT);
    answer(ANSWER_ACCEPT);
    cr_assert(desk.message.is_error && !kept.done && length_of("autosave-1.tasl") == 8);
}

Test(files, a_recording_is_journalled_at_once_and_then_four_times_a_second) {
    desk.paused = false;
    lengthen(1);
    cr_assert_eq(length_of("autosave-1.tasl"), 6);
    lengthen(1);
    keeper_update(&kept, 0.25);
    cr_assert_eq(length_of("autosave-1.tasl"), 7);
}

Test(files, nothing_is_replaced_without_a_question) {
    lengthen(1);
    date("five.tasl", 1);
    run(COMMAND_SAVE);
    cr_assert(shows("Another program"));
    answer(ANSWER_CANCEL);
    pick(COMMAND_SAVE_AS, "six.v2");
    pick(COMMAND_SAVE_AS, "five.tasl");
    cr_assert(length_of("five.tasl") == 5 && length_of("six.v2.tasl") == 6);
    answer(ANSWER_ACCEPT);
    cr_assert_eq(length_of("five.tasl"), 6);
}

Test(files, the_picker_lists_folders_and_movies_and_follows_them) {
    const picker *view = &desk_panels->picker;
    cr_assert_eq(mkdir("Runs", 0700), 0);
    run(COMMAND_NEW);
    run(COMMAND_OPEN);
    cr_assert(view->count == 3 && shows("Runs/") && shows("five.tasl") && !shows(".lock"));
    click(area_center(picker_row(view, 1)));
    cr_assert(view->count == 1 && strstr(view->folder.text, "/Runs"));
    panels_type(desk_panels, "four");
    run(COMMAND_CONFIRM);
    cr_assert(shows("no such file"));
    run(COMMAND_CANCEL);
    run(COMMAND_OPEN);
    panels_type(desk_panels, "IV");
    run(COMMAND_NEXT_CHOICE);
    run(COMMAND_CONFIRM);
    cr_assert(session_length(&desk) == 5 && !desk.recording && !panels_want_keyboard(desk_panels));
}

Test(files, a_note_being_typed_is_kept_by_quitting) {
    kept.touched = true;
    run(COMMAND_MARKER);
    panels_type(desk_panels, "half a thou");
    run(COMMAND_QUIT);
    keeper_run(&kept, COMMAND_QUIT);
    cr_assert(kept.done);
    stop();
    start("five.tasl");
    answer(ANSWER_ACCEPT);
    cr_assert_str_eq(tas_movie_marker(desk.movie, 0), "half a thou");
}
