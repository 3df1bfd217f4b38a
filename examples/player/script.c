#include "script.h"

#include <inttypes.h>

enum {
    /* A bot that gets no further in this many ticks never will. */
    MOST_TICKS_WITHOUT_PROGRESS = 2000000
};

/* The origin restores the state, but a game may seed more than that: its bot, say. */
static tas_status read_seed(const options *options, uint64_t *seed) {
    tas_status status = session_read_seed(options->movie, seed);
    if (options->seeded && *seed != options->seed) {
        fprintf(stderr, "Ignoring --seed: the movie was made with seed %" PRIu64 ".\n", *seed);
    }
    return status;
}

static tas_status load_movie(session *session, const char *path) {
    tas_status status = session_load(session, path);
    const char *why;
    if (status == TAS_OK && tas_timeline_caveats(session->timeline, &why)) {
        fprintf(stderr, "%s: %s\n", path, why);
    }
    return status;
}

tas_status script_open(session *session, const game *game, const options *options) {
    game_setup setup = {options->seed, options->values};
    tas_status status = options->movie ? read_seed(options, &setup.seed) : TAS_OK;
    if (status == TAS_OK) {
        status = session_open(session, game, &setup);
    }
    if (status != TAS_OK) {
        return status;
    }
    status = options->headless ? TAS_OK : session_keep_start(session);
    if (status == TAS_OK && options->movie) {
        status = load_movie(session, options->movie);
    }
    session->demo = options->demo;
    session->checking = options->check;
    if (status != TAS_OK) {
        session_close(session);
    }
    return status;
}

/* Such a demo's frame N is not settled until the demo is over. */
static bool rewrites_its_past(const session *session, const options *options) {
    return options->demo && options->ticks == TAS_NO_FRAME && session->game->bot_rewinds;
}

static tas_frame larger(tas_frame a, tas_frame b) {
    return a > b ? a : b;
}

static tas_frame last_frame(const session *session, const options *options) {
    if (options->frames != TAS_NO_FRAME && !rewrites_its_past(session, options)) {
        return options->frames;
    }
    if (options->ticks != TAS_NO_FRAME) {
        return INT64_MAX;
    }
    tas_frame named = larger(options->frames, options->seek);
    if (options->demo) {
        return larger(named, session_length(session) + ENDLESS_DEMO_FRAMES);
    }
    return options->movie ? session_length(session) : named;
}

static tas_status run_to(session *session, const options *options, tas_frame last) {
    tas_frame furthest = 0;
    int64_t progress_tick = 0;
    tas_status status = TAS_OK;
    for (int64_t tick = 0;
         status == TAS_OK && tick != options->ticks && session_frame(session) < last; tick++) {
        bool replaying = !session->recording &&
                         (!options->demo || session_frame(session) < session_length(session));
        status = replaying ? session_play(session) : session_advance(session);
        session->played_seconds = session->seconds += 1 / game_frame_rate(session->game);
        if (session_frame(session) > furthest) {
            furthest = session_frame(session);
            progress_tick = tick;
        } else if (tick - progress_tick > MOST_TICKS_WITHOUT_PROGRESS) {
            char message[64];
            snprintf(message, sizeof message, "the run cannot get past frame %" PRId64, furthest);
            status = tas_fail(message);
        }
    }
    return status == TAS_ERROR_END ? TAS_OK : status;
}

static tas_status go_to(session *session, tas_frame frame) {
    session->message.is_error = false;
    session_start_seek(session, frame);
    while (session->seeking.active) {
        session_continue_seek(session);
    }
    return session->message.is_error ? tas_fail(session->message.text) : TAS_OK;
}

/* So that a saved movie ends where the run did. */
static tas_status cut_at(session *session, tas_frame frame) {
    tas_status status = go_to(session, frame);
    tas_frame extra = session_length(session) - frame;
    return status == TAS_OK && extra > 0 ? tas_movie_delete(session->movie, frame, extra) : status;
}

tas_status script_run(session *session, const options *options) {
    tas_status status = run_to(session, options, last_frame(session, options));
    if (status == TAS_OK && options->frames != TAS_NO_FRAME &&
        rewrites_its_past(session, options)) {
        status = cut_at(session, options->frames);
    }
    if (status == TAS_OK && options->seek != TAS_NO_FRAME) {
        session->demo = session->recording = false;
        status = go_to(session, options->seek);
    }
    return status;
}

bool script_is_over(const session *session, const options *options, int64_t ticks) {
    if (options->seek != TAS_NO_FRAME) {
        return options->screenshot != NULL;
    }
    tas_frame frame = session_frame(session);
    bool counting_frames = options->frames != TAS_NO_FRAME;
    if (ticks == options->ticks || (counting_frames && frame >= options->frames)) {
        return true;
    }
    if (!counting_frames && !options->screenshot) {
        return false;
    }
    if (session->message.is_error) {
        return true;
    }
    if (options->demo) {
        return !session->demo || (!counting_frames && frame >= ENDLESS_DEMO_FRAMES);
    }
    return (counting_frames && session_ended(session)) ||
           (options->movie && (frame >= session_length(session) || session_ended(session)));
}

tas_status script_print_last_line(const game *game, const void *self, tas_state *state,
                                  tas_frame frame, FILE *file) {
    static const char *const results[] = {
        [GAME_PLAYING] = "playing", [GAME_WON] = "win", [GAME_LOST] = "lose"};
    uint64_t hash;
    tas_status status = tas_state_hash(state, &hash);
    if (status != TAS_OK) {
        return status;
    }
    fprintf(file, "frame=%" PRId64 " hash=%016" PRIx64 " result=%s\n", frame, hash,
            results[game->result ? game->result(self) : GAME_PLAYING]);
    return fflush(file) == 0 ? TAS_OK : tas_fail("cannot write the result");
}

tas_status script_print_result(session *session, FILE *file) {
    tas_history_stats stats;
    tas_timeline_get_stats(session->timeline, &stats);
    uint64_t bytes =
        stats.sealed_bytes + stats.recent_bytes + stats.working_bytes + stats.zstd_bytes;
    fprintf(file, "history_bytes=%" PRIu64 " budget=%" PRIu64 " cached_frames=%" PRId64 "\n", bytes,
            (uint64_t)stats.budget, stats.frames);
    return script_print_last_line(session->game, session->self, session->state,
                                  session_frame(session), file);
}
