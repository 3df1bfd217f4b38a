#include "../script.h"
#include "screenshot.h"
#include "video.h"
#include "window.h"

#include <stdlib.h>
#include <time.h>

enum {
    EXIT_USAGE = 2
};

static tas_status take_screenshot(session *session, const char *path) {
    panels *shown = panels_create(session);
    if (!shown) {
        return tas_fail("out of memory");
    }
    panels_update(shown, 1);
    tas_status status = view_save_png(session, shown, (vec2){PANELS_WIDTH, PANELS_HEIGHT}, path);
    panels_destroy(shown);
    return status;
}

static bool succeeded(const game *game, tas_status status) {
    if (status != TAS_OK) {
        fprintf(stderr, "tasline-%s: %s\n", game->name, tas_last_error());
    }
    return status == TAS_OK;
}

static bool run_headless(session *session, const options *options) {
    const game *played = session->game;
    bool fine = succeeded(played, script_run(session, options));
    /* The movie of a run that failed is the way to see it fail again. */
    if (options->save_movie && (fine || session_length(session) > 0)) {
        fine &= succeeded(played, tas_timeline_save_file(session->timeline, options->save_movie));
    }
    if (fine && options->screenshot) {
        fine = succeeded(played, take_screenshot(session, options->screenshot));
    }
    if (fine && options->video) {
        fine = succeeded(played, video_save(session, options->video));
    }
    return fine;
}

int player_main(const game *game, int argc, char **argv) {
    options given;
    if (!succeeded(game, options_parse(&given, game, argc, argv))) {
        fprintf(stderr, "--help lists the flags.\n");
        return EXIT_USAGE;
    }
    if (given.help) {
        options_print_help(game, stdout);
        return EXIT_SUCCESS;
    }
    if (!given.seeded && !given.movie && !options_scripted(&given)) {
        given.seed = (uint64_t)time(NULL);
    }
    session played;
    tas_status opened = script_open(&played, game, &given);
    if (!succeeded(game, opened)) {
        return opened == TAS_ERROR_ARGUMENT ? EXIT_USAGE : EXIT_FAILURE;
    }
    bool fine = given.headless ? run_headless(&played, &given)
                               : succeeded(game, window_run(&played, &given));
    fine = fine && succeeded(game, script_print_result(&played, stdout));
    session_close(&played);
    return fine ? EXIT_SUCCESS : EXIT_FAILURE;
}
