/* Saving and loading a timeline's movie. */
#include "timeline/saved.h"

Test(files, a_saved_movie_loads_on_its_origin_and_replays) {
    test_game *author = game_create();
    author->data.world.x = -7;
    game_attach(author, game_timeline_desc(author));
    game_record_random(author, 500, 1);
    saved file = save(author);

    test_game *viewer = game_start(0, false);
    tas_movie *movie = tas_timeline_movie(viewer->timeline);
    game_record_random(viewer, 20, 2);
    load(viewer, file);
    const char *why = NULL;
    cr_assert_eq(tas_timeline_caveats(viewer->timeline, &why), 0);
    cr_assert_str_empty(why);
    cr_assert_eq(tas_timeline_movie(viewer->timeline), movie);
    cr_assert_eq(tas_timeline_frame(viewer->timeline), 0);
    cr_assert_eq(viewer->data.world.x, -7);
    cr_assert(tas_timeline_marks(viewer->timeline, 1) & TAS_MARK_STALE);
    cr_assert_not(info_of(viewer).unsaved || info_of(viewer).can_undo);
    cr_assert_eq(info_of(viewer).hash_count, 500);

    REQUIRE_OK(tas_timeline_seek(viewer->timeline, 500));
    cr_assert(game_equal(&viewer->data, &author->data));
    tas_frame agreed;
    tas_frame disagreed;
    REQUIRE_OK(tas_timeline_verify(viewer->timeline, &agreed, &disagreed));
    cr_assert(agreed == 500 && disagreed == TAS_NO_FRAME);
    free(file.bytes);
    game_destroy(author);
    game_destroy(viewer);
}
