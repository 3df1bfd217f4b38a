#include "support/support.h"
#include "timeline/walker.h"

/* Both files hold the same movie. Gives the steps that a seek to its end took. */
static int64_t replay(const char *path) {
    walker game = {0};
    REQUIRE_OK(start_walker(&game, (tas_timeline_desc){0}));
    REQUIRE_OK(tas_timeline_load_file(game.timeline, path));
    cr_assert_eq(tas_timeline_caveats(game.timeline, NULL), 0);
    cr_assert_eq(game.world.x, 1000);

    tas_movie *movie = tas_timeline_movie(game.timeline);
    tas_movie_info info;
    tas_movie_get_info(movie, &info);
    cr_assert(info.branch_count == 2 && info.branch == 1 && info.rerecords == 1);
    cr_assert(info.text_count == 1 && info.marker_count == 2);
    cr_assert_str_eq(tas_movie_text(movie, "comments"), "caf\xC3\xA9\n");
    cr_assert_str_eq(tas_movie_marker(movie, 10), "start");
    cr_assert_str_eq(tas_movie_marker(movie, 1090), "end");

    REQUIRE_OK(tas_timeline_seek(game.timeline, INT64_MAX));
    int64_t steps = game.steps;
    cr_assert_eq(tas_timeline_frame(game.timeline), 1100);
    cr_assert(game.world.x == 1000 + 4950 && game.world.jumps == 34);
    tas_frame agreed;
    REQUIRE_OK(tas_timeline_verify(game.timeline, &agreed, NULL));
    cr_assert_eq(agreed, 1100);
    REQUIRE_OK(tas_movie_switch_branch(movie, "main"));
    REQUIRE_OK(tas_timeline_verify(game.timeline, &agreed, NULL));
    cr_assert_eq(agreed, 100);
    cr_assert_str_eq(tas_movie_marker(movie, 90), "end");
    stop_walker(&game);
    return steps;
}

Test(golden, a_movie_of_format_1_replays_from_its_keyframes) {
    cr_assert_eq(replay(GOLDEN "walker-1.tasl"), 20);
}

Test(golden, a_journal_of_format_1_replays) {
    cr_assert_eq(replay(GOLDEN "walker-journal-1.tasl"), 1100);
}

Test(golden, a_movie_without_a_game_loads_by_name) {
    walker game = {0};
    REQUIRE_OK(start_walker(&game, (tas_timeline_desc){0}));
    REQUIRE_OK(tas_timeline_load_file(game.timeline, GOLDEN "converted-1.tasl"));
    cr_assert_eq(tas_timeline_caveats(game.timeline, NULL), TAS_CAVEAT_UNVERIFIED);
    REQUIRE_OK(tas_timeline_seek(game.timeline, INT64_MAX));
    cr_assert(game.steps == 12 && game.world.x == 5 - 1 + 2 && game.world.jumps == 2);
    stop_walker(&game);
}
