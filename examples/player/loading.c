/* The session's commands that put another movie in place of its own. */
#include "options.h"
#include "session.h"

#include <stdlib.h>

tas_status session_keep_start(session *session) {
    size_t size = 0;
    tas_status status = tas_timeline_save(session->timeline, NULL, 0, &size);
    if (size == 0) {
        return status;
    }
    session->blank = malloc(size);
    return session->blank
               ? tas_timeline_save(session->timeline, session->blank, size, &session->blank_size)
               : tas_fail("out of memory");
}

static void begin_movie(session *session, bool recording) {
    session->recording = recording;
    session->demo = session->seeking.active = session->told_of_end = false;
    session->return_reached = TAS_NO_FRAME;
    controls_forget_presses(&session->controls);
    latches_release(&session->latches);
}

tas_status session_restart(session *session) {
    tas_status status = tas_timeline_load(session->timeline, session->blank, session->blank_size);
    if (status == TAS_OK) {
        begin_movie(session, true);
    }
    return status;
}

/* A host imports a movie that names no game, and needs an empty one to import it into. */
static tas_status load_hosted(session *session, const char *path) {
    tas_movie *movie = NULL;
    tas_status status = tas_movie_open_file(path, NULL, &movie);
    if (status == TAS_OK) {
        tas_movie_info info;
        tas_movie_get_info(movie, &info);
        status = *info.game || !session->blank ? TAS_OK : session_restart(session);
    }
    tas_movie_destroy(movie);
    return status == TAS_OK ? session->game->load_movie(session->timeline, path) : status;
}

tas_status session_read_seed(const char *path, uint64_t *seed) {
    tas_movie *movie;
    tas_status status = tas_movie_open_file(path, NULL, &movie);
    if (status == TAS_OK) {
        const char *text = tas_movie_text(movie, "seed");
        options_read_number(text ? text : "", UINT64_MAX, seed);
        tas_movie_destroy(movie);
    }
    return status;
}

/* Hands `to` the game of `from`, and nothing of the person's. */
static void move_game(session *to, const session *from) {
    to->setup = from->setup;
    to->self = from->self;
    to->state = from->state;
    to->timeline = from->timeline;
    to->latches.movie = to->movie = from->movie;
    to->blank = from->blank;
    to->blank_size = from->blank_size;
}

/* The movie of a game in a heap holds only its origin's hash, so only the same seed leads there. */
static tas_status load_with_its_seed(session *played, const char *path) {
    game_setup setup = played->setup;
    session other;
    tas_status status = session_read_seed(path, &setup.seed);
    if (status == TAS_OK) {
        status = session_open(&other, played->game, &setup);
    }
    if (status != TAS_OK) {
        return status;
    }
    status = session_keep_start(&other);
    if (status == TAS_OK) {
        status = tas_timeline_load_file(other.timeline, path);
    }
    if (status == TAS_OK) {
        session old = *played;
        move_game(played, &other);
        move_game(&other, &old);
    }
    session_close(&other);
    return status;
}

tas_status session_load(session *session, const char *path) {
    tas_status status = session->game->load_movie ? load_hosted(session, path)
                                                  : tas_timeline_load_file(session->timeline, path);
    if (status == TAS_ERROR_MISMATCH && !session->game->load_movie) {
        status = load_with_its_seed(session, path);
    }
    if (status != TAS_OK) {
        return status;
    }
    begin_movie(session, false);
    const char *why;
    if (tas_timeline_caveats(session->timeline, &why)) {
        session_say(session, "%s", why);
    }
    return TAS_OK;
}
