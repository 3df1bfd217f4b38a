#include "../script.h"
#include "view.h"

#include <stdlib.h>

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

static tas_status run_headless(session *session, const options *options) {
    tas_status status = script_run(session, options);
    if (status == TAS_OK && options->screenshot) {
        status = take_screenshot(session, options->screenshot);
    }
    return status;
}

static bool succeeded(const game *game, tas_status status) {
    if (status != TAS_OK) {
        fprintf(stderr, "tasline-%s: %s\n", game->name, tas_last_error());
    }
    return status == TAS_OK;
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
    session played;
    if (!succeeded(game, script_open(&played, game, &given))) {
        return EXIT_FAILURE;
    }
    bool fine = succeeded(game, run_headless(&played, &given));
    /* The movie of a run that failed is the way to see it fail again. */
    if (given.save_movie && (fine || session_length(&played) > 0)) {
        fine &= succeeded(game, tas_timeline_save_file(played.timeline, given.save_movie));
    }
    fine = fine && succeeded(game, script_print_result(&played, stdout));
    session_close(&played);
    return fine ? EXIT_SUCCESS : EXIT_FAILURE;
}
