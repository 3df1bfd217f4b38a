/* The session's commands that move the playhead without playing, and its work in slices. */
#include "session.h"

#include <time.h>

#define SLICE_SECONDS 0.010

enum {
    STEPS_BETWEEN_LOOKS = 16
};

static double clock_seconds(void) {
#ifdef TIME_UTC
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
#else
    return (double)clock() / CLOCKS_PER_SEC;
#endif
}

void session_continue_seek(session *session) {
    session_seeking *seeking = &session->seeking;
    if (!seeking->active) {
        return;
    }
    double start = clock_seconds(), spent = 0;
    bool arrived = false;
    while (!arrived && spent >= 0 && spent < SLICE_SECONDS) {
        tas_status status = tas_timeline_seek_slice(session->timeline, seeking->target,
                                                    STEPS_BETWEEN_LOOKS, &arrived);
        if (!session_report(session, status) && status != TAS_ERROR_DESYNC) {
            arrived = true;
        }
        spent = clock_seconds() - start;
    }
    seeking->seconds += spent;
    if (arrived) {
        seeking->active = false;
        session->last_seek_seconds = seeking->seconds;
        session->return_reached =
            seeking->target == session->return_wanted ? session_frame(session) : TAS_NO_FRAME;
    }
}

void session_tidy(session *session, double seconds) {
    double start = clock_seconds(), spent = 0;
    for (bool more = true; more && spent >= 0 && spent < seconds;) {
        /* A failure loses nothing: the work is left for the captures. */
        more = tas_timeline_tidy(session->timeline, &more) == TAS_OK && more;
        spent = clock_seconds() - start;
    }
}

void session_start_seek(session *session, tas_frame frame) {
    tas_frame length = session_length(session);
    tas_frame target = frame > length ? length : frame > 0 ? frame : 0;
    session->seeking = (session_seeking){true, session_frame(session), target, 0};
    controls_forget_presses(&session->controls);
    session_continue_seek(session);
}

/* A bot that is moved about loses its place, so the person takes over, and watches what it did. */
static bool take_the_timeline(session *session) {
    if (session_refuses(session)) {
        return false;
    }
    if (session->demo) {
        session->demo = session->recording = false;
    }
    return true;
}

void session_seek(session *session, tas_frame frame) {
    if (take_the_timeline(session)) {
        session->return_wanted = TAS_NO_FRAME;
        session_start_seek(session, frame);
    }
}

void session_cancel_seek(session *session) {
    if (session->seeking.active) {
        session->seeking.active = false;
        session->paused = true;
        session_say(session, "Seek cancelled");
    }
}

static void pause_at(session *session, tas_frame frame, const char *if_none) {
    if (session_refuses(session)) {
        return;
    }
    session->paused = true;
    if (frame < 0) {
        session_say(session, "%s", if_none);
    } else {
        session_seek(session, frame);
    }
}

void session_step_back(session *session) {
    pause_at(session, session_frame(session) - 1, "This is the first frame");
}

void session_next_input(session *session) {
    pause_at(session, tas_movie_next_input(session->movie, session_frame(session)),
             "There is no later input");
}

void session_previous_input(session *session) {
    pause_at(session, tas_movie_previous_input(session->movie, session_frame(session)),
             "There is no earlier input");
}

size_t session_markers_before(const session *session, tas_frame frame) {
    tas_movie_info info;
    tas_movie_get_info(session->movie, &info);
    size_t low = 0;
    for (size_t high = info.marker_count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (tas_movie_marker_frame(session->movie, middle) < frame) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* A second press counts from where the first is still going. */
static tas_frame destination(const session *session) {
    return session->seeking.active ? session->seeking.target : session_frame(session);
}

void session_next_marker(session *session) {
    size_t passed = session_markers_before(session, destination(session) + 1);
    pause_at(session, tas_movie_marker_frame(session->movie, passed), "There is no later marker");
}

void session_previous_marker(session *session) {
    size_t passed = session_markers_before(session, destination(session));
    pause_at(session,
             passed > 0 ? tas_movie_marker_frame(session->movie, passed - 1) : TAS_NO_FRAME,
             "There is no earlier marker");
}

/* An edit that ends the game early holds the playhead there. The next edit may undo that, and then
 * the person wants the place from before both. */
static tas_frame place_to_return_to(const session *session) {
    if (session->seeking.active) {
        return session->seeking.target;
    }
    tas_frame frame = session_frame(session);
    return frame == session->return_reached ? session->return_wanted : frame;
}

static void settle_at(session *session, tas_frame frame) {
    session->demo = false;
    session->return_wanted = frame;
    session_start_seek(session, frame);
    tas_frame reached = session->seeking.active ? frame : session_frame(session);
    if (reached < session_length(session)) {
        session->recording = false;
    }
}

void session_after_edit(session *session, tas_frame first) {
    tas_frame frame = session_frame(session);
    if (session->returns_after_edit) {
        settle_at(session, place_to_return_to(session));
    } else {
        settle_at(session, first < frame ? first : frame);
    }
}

static void revise(session *session, tas_status (*change)(tas_movie *), const char *verb) {
    if (session_refuses(session)) {
        return;
    }
    tas_frame frame = place_to_return_to(session);
    tas_status status = change(session->movie);
    if (status == TAS_ERROR_MISSING) {
        session_say(session, "Nothing to %s", verb);
    } else if (session_report(session, status)) {
        /* Recording on would be a new edit, and leave nothing to redo. */
        session->paused = true;
        settle_at(session, frame);
    }
}

void session_undo(session *session) {
    revise(session, tas_movie_undo, "undo");
}

void session_redo(session *session) {
    revise(session, tas_movie_redo, "redo");
}
