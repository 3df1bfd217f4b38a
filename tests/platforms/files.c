/* The system's side of files, under a name that no legacy code page can spell. */
#include "base/file.h"
#include "check.h"
#include "timeline/walker.h"

#define NAME "caf\xC3\xA9-\xE4\xBF\x9D-\xF0\x9F\x8E\xAE.tasl"
#define TEMPORARY "." NAME ".tas-0.tmp"

/* By the system's own spelling of the name, not through the library. */
static FILE *open_directly(void) {
#ifdef _WIN32
    return _wfopen(L"caf\x00E9-\x4FDD-\xD83C\xDFAE.tasl", L"rb");
#else
    return fopen(NAME, "rb");
#endif
}

static bool reads_and_closes(FILE *file, const char *wanted) {
    char text[32] = {0};
    REQUIRE(file);
    size_t size = fread(text, 1, sizeof text - 1, file);
    fclose(file);
    return size == strlen(wanted) && strcmp(text, wanted) == 0;
}

static bool exists(const char *path) {
    return tas_file_get_stamp(path).time != 0;
}

static void a_file_is_made_replaced_extended_and_removed(void) {
    REQUIRE_OK(tas_file_remove(NAME));
    REQUIRE(tas_file_append(NAME, "x", 1, false) == TAS_ERROR_MISSING);
    REQUIRE(strstr(tas_last_error(), NAME));
    REQUIRE_OK(tas_file_replace(NAME, "the first", 9));
    tas_file_stamp first = tas_file_get_stamp(NAME);
    REQUIRE_OK(tas_file_replace(NAME, "two\n", 4));
    tas_file_stamp second = tas_file_get_stamp(NAME);
    REQUIRE(first.size == 9 && second.size == 4 && first.identity != second.identity);
    REQUIRE_OK(tas_file_append(NAME, "more", 4, true));
    REQUIRE(reads_and_closes(open_directly(), "two\nmore"));
    REQUIRE(exists(NAME) && !exists(TEMPORARY));
    REQUIRE_OK(tas_file_remove(NAME));
    REQUIRE(!exists(NAME));
}

/* Windows refuses to replace a file that is open. */
static void a_reader_keeps_the_whole_old_file(void) {
    REQUIRE_OK(tas_file_replace(NAME, "old", 3));
    FILE *reader = open_directly();
    tas_status status = tas_file_replace(NAME, "newer", 5);
    REQUIRE(reads_and_closes(reader, "old"));
#ifdef _WIN32
    REQUIRE(status == TAS_ERROR_IO && reads_and_closes(open_directly(), "old"));
#else
    REQUIRE(status == TAS_OK && reads_and_closes(open_directly(), "newer"));
#endif
    REQUIRE(!exists(TEMPORARY));
}

static void an_abandoned_temporary_file_is_cleared_away(void) {
    REQUIRE_OK(tas_file_replace(TEMPORARY, "half a save", 11));
    REQUIRE_OK(tas_file_replace(NAME, "whole", 5));
    REQUIRE(reads_and_closes(open_directly(), "whole") && !exists(TEMPORARY));
}

static void folders_and_missing_folders_are_refused(void) {
    REQUIRE(tas_file_replace(".", "x", 1) == TAS_ERROR_IO && strstr(tas_last_error(), "directory"));
    REQUIRE(tas_file_replace("no such folder/" NAME, "x", 1) == TAS_ERROR_IO);
    tas_movie *movie = NULL;
    REQUIRE(tas_movie_open_file("no such folder/" NAME, NULL, &movie) == TAS_ERROR_MISSING);
}

static void a_journal_grows_and_loads(void) {
    walker game = {0};
    REQUIRE_OK(start_walker(&game, (tas_timeline_desc){0}));
    REQUIRE_OK(tas_timeline_autosave(game.timeline, NAME));
    for (int32_t frame = 0; frame < 100; frame++) {
        REQUIRE_OK(tas_timeline_record(game.timeline, &(walker_input){.stick = frame}));
    }
    REQUIRE_OK(tas_timeline_autosave(game.timeline, NAME));
    REQUIRE_OK(tas_timeline_autosave(game.timeline, NULL));
    REQUIRE_OK(tas_timeline_load_file(game.timeline, NAME));
    REQUIRE_OK(tas_timeline_seek(game.timeline, INT64_MAX));
    REQUIRE(game.world.x == 4950);
    stop_walker(&game);
    REQUIRE_OK(tas_file_remove(NAME));
}

int main(void) {
    RUN(a_file_is_made_replaced_extended_and_removed);
    RUN(a_reader_keeps_the_whole_old_file);
    RUN(an_abandoned_temporary_file_is_cleared_away);
    RUN(folders_and_missing_folders_are_refused);
    RUN(a_journal_grows_and_loads);
    return 0;
}
