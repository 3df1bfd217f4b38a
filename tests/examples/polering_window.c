#define _DEFAULT_SOURCE
#include "player/sdl/screenshot.h"
#include "polering/draw.h"
#include "support/folder.h"
#include "support/support.h"

/* Plays the demo, drawing it now and then into a window of this size. */
static uint64_t hash_after_demo(const vec2 *size) {
    game drawn = polering_game;
    drawn.draw = polering_draw;
    session played;
    REQUIRE_OK(session_open(&played, &drawn, &(game_setup){.seed = 4}));
    played.demo = true;
    panels *shown = panels_create(&played);
    REQUIRE(shown, "out of memory");
    for (int frame = 1; frame <= 900; frame++) {
        REQUIRE_OK(session_advance(&played));
        if (size && frame % 400 == 0) {
            REQUIRE_OK(view_save_png(&played, shown, *size, "window.png"));
        }
    }
    uint64_t hash;
    REQUIRE_OK(tas_state_hash(played.state, &hash));
    cr_assert_gt(((const polering *)played.self)->run.score, 0);
    panels_destroy(shown);
    session_close(&played);
    return hash;
}

Test(polering, the_window_size_never_changes_the_simulation, .init = enter_scratch_folder,
     .fini = leave_scratch_folder) {
    uint64_t unseen = hash_after_demo(NULL);
    cr_assert_eq(hash_after_demo(&(vec2){640, 480}), unseen);
    cr_assert_eq(hash_after_demo(&(vec2){1500, 500}), unseen);
}
