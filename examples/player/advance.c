/* The session's time: what moves the game on. */
#include "session.h"

#include <string.h>

enum {
    HURRIED_SPEED = 3,
    TICKS_TO_DOUBLE_REWIND = 90,
    MOST_REWIND_DOUBLINGS = 3
};

static tas_status finish_frame(session *session, tas_status status) {
    tas_event event;
    while (tas_timeline_poll(session->timeline, &event)) {
        if (session->listener.hear) {
            session->listener.hear(session->listener.user, &event);
        }
    }
    if (status == TAS_OK && session->checking) {
        status = tas_timeline_check(session->timeline, 1, NULL);
    }
    return status;
}

tas_status session_play(session *session) {
    return finish_frame(session, tas_timeline_play(session->timeline));
}

static tas_status ask_director(session *session, game_turn *turn) {
    const game_director *director = &session->game->director;
    *turn = TURN_PLAY;
    return director->tick ? director->tick(session->self, session->timeline, session->input, turn)
                          : TAS_OK;
}

static tas_status play_back(session *session) {
    game_turn turn = TURN_PLAY;
    controls_forget_presses(&session->controls);
    tas_status status =
        tas_timeline_get_input(session->timeline, session_frame(session), session->input);
    if (status == TAS_OK) {
        status = ask_director(session, &turn);
    }
    return status == TAS_OK && turn == TURN_PLAY ? session_play(session) : status;
}

static tas_status record(session *session) {
    game_turn bot = TURN_PLAY, director = TURN_PLAY;
    tas_status status = TAS_OK;
    memset(session->input, 0, session->game->input_size);
    if (session->demo) {
        controls_forget_presses(&session->controls);
        status = session->game->bot(session->self, session->timeline, session->input, &bot);
    } else {
        controls_take(&session->controls, session->input);
        latches_apply(&session->latches, session_frame(session), session->input);
    }
    if (status == TAS_OK && bot == TURN_DONE) {
        return TAS_ERROR_END;
    }
    if (status == TAS_OK) {
        status = ask_director(session, &director);
    }
    if (status == TAS_OK && bot == TURN_PLAY && director == TURN_PLAY) {
        status = tas_timeline_record(session->timeline, session->input);
    }
    return finish_frame(session, status);
}

/* A movie that ends with its game stays in playback, so that going back does not record over it.
 * But while the timeline is locked, nobody could turn to recording. */
static bool must_record(const session *session) {
    if (session_ended(session)) {
        return session->demo || session_locked(session);
    }
    return session_frame(session) >= session_length(session);
}

tas_status session_advance(session *session) {
    if (!session->recording && must_record(session)) {
        session->recording = true;
        session_say(session, "The movie ends here: now recording");
    }
    return session->recording ? record(session) : play_back(session);
}

static void tell_of_end(session *session) {
    if (session->demo) {
        session->demo = session->recording = false;
        session->paused = !session_ended(session);
        session_say(session, "The demo is over. %s goes back to its start",
                    keymap_first(&session->keys, COMMAND_START).text);
    } else if (!session->told_of_end) {
        session_say(session, "The game ends here. Hold %s to rewind, or click a row",
                    keymap_first(&session->keys, COMMAND_REWIND).text);
    }
}

/* Returns whether another frame may follow. */
static bool advance_and_tell(session *session) {
    tas_status status = session_advance(session);
    if (status == TAS_ERROR_END) {
        tell_of_end(session);
    } else if (!session_report(session, status)) {
        session->paused = true;
    }
    session->told_of_end = status == TAS_ERROR_END;
    return status == TAS_OK;
}

void session_step(session *session) {
    if (!session_refuses(session) && !session->seeking.active) {
        session->paused = true;
        session->told_of_end = false;
        advance_and_tell(session);
    }
}

void session_click(session *session, vec2 at) {
    if (!session->game->pointer.click || session->demo || session->seeking.active) {
        return;
    }
    if (!session->recording && !must_record(session)) {
        session_say(session, "Playing back. Press %s to record over it",
                    keymap_first(&session->keys, COMMAND_RECORD).text);
        return;
    }
    controls_click(&session->controls, at);
    if (session->paused) {
        session_step(session);
        session->controls.clicked = false;
    }
}

bool session_offer_click(session *session, vec2 at) {
    const game_director *director = &session->game->director;
    game_claim claim =
        director->claim_click ? director->claim_click(session->self, at) : CLAIM_NONE;
    if (claim == CLAIM_INPUT) {
        session_click(session, at);
    }
    return claim != CLAIM_NONE;
}

static void idle(session *session) {
    game_turn turn;
    memset(session->input, 0, session->game->input_size);
    session_report(session, ask_director(session, &turn));
}

/* Slow play stretches both directions. */
static int frames_due(session *session, int speed) {
    if (speed >= 0) {
        return 1 << speed;
    }
    session->ticks_waited = (session->ticks_waited + 1) % (1 << -speed);
    return session->ticks_waited == 0;
}

static void rewind_some(session *session) {
    int doublings = session->ticks_rewound / TICKS_TO_DOUBLE_REWIND;
    if (doublings < MOST_REWIND_DOUBLINGS) {
        session->ticks_rewound++;
    }
    int frames = frames_due(session, session->speed + doublings);
    if (frames > 0) {
        session_seek(session, session_frame(session) - frames);
    }
}

/* To watch a movie must not change it. A bot plays on, and so must a person under a lock. */
static bool pause_at_end(session *session) {
    if (session->recording || session->demo || session_locked(session) || !must_record(session)) {
        return false;
    }
    session->paused = true;
    session_say(session, "The movie ends here. Going on records");
    return true;
}

static void play_some(session *session) {
    int speed = session->hurrying ? HURRIED_SPEED : session->speed;
    int frames = frames_due(session, session_locked(session) && !session->demo ? 0 : speed);
    if (frames == 0) {
        idle(session);
    }
    while (!pause_at_end(session) && frames > 0 && advance_and_tell(session)) {
        frames--;
    }
}

void session_tick(session *session) {
    double period = 1 / game_frame_rate(session->game);
    session->seconds += period;
    session->played_seconds += session->paused || session->covered ? 0 : period;
    session_leave_slot(session);
    if (!session->rewinding) {
        session->ticks_rewound = 0;
    }
    if (session->seeking.active) {
        session_continue_seek(session);
    } else if (session->rewinding && !session_refuses(session)) {
        rewind_some(session);
        idle(session);
    } else if (session->paused) {
        idle(session);
    } else if (!session->covered) {
        play_some(session);
    }
}
