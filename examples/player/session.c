#include "session.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static tas_status open_timeline(session *session, uint64_t seed) {
    const game *played = session->game;
    tas_timeline_desc desc = {.state = session->state,
                              .step = played->step,
                              .user = session->self,
                              .input_size = played->input_size,
                              .input_fields = played->input_fields,
                              .input_field_count = played->input_field_count,
                              .seek_shows_step = played->seek_shows_step};
    tas_status status = tas_timeline_create(&desc, &session->timeline);
    if (status != TAS_OK) {
        return status;
    }
    session->movie = tas_timeline_movie(session->timeline);
    char text[24];
    snprintf(text, sizeof text, "%" PRIu64, seed);
    status = tas_movie_set_text(session->movie, "seed", text);
    return status == TAS_OK && played->sign_movie ? played->sign_movie(session->movie) : status;
}

tas_status session_open(session *session, const game *game, const game_setup *setup) {
    *session = (struct session){.game = game,
                                .setup = *setup,
                                .recording = true,
                                .returns_after_edit = true,
                                .last_seek_seconds = -1,
                                .return_reached = TAS_NO_FRAME,
                                .input = malloc(game->input_size)};
    tas_state_desc desc = {.game = game->movie_name ? game->movie_name : game->name,
                           .version = game->version};
    tas_status status =
        session->input ? tas_state_create(&desc, &session->state) : tas_fail("out of memory");
    if (status == TAS_OK) {
        void *self = NULL;
        status = game->create(setup, session->state, &self);
        session->self = self;
    }
    if (status == TAS_OK) {
        status = open_timeline(session, setup->seed);
    }
    if (status == TAS_OK) {
        status = controls_open(&session->controls, game, session->movie);
    }
    if (status == TAS_OK) {
        status = latches_open(&session->latches, session->movie);
    }
    if (status == TAS_OK) {
        status = keymap_open(&session->keys, game);
    }
    if (status != TAS_OK) {
        session_close(session);
    }
    return status;
}

void session_close(session *session) {
    controls_close(&session->controls);
    latches_close(&session->latches);
    keymap_close(&session->keys);
    free(session->blank);
    tas_timeline_destroy(session->timeline);
    tas_state_destroy(session->state);
    if (session->self && session->game->destroy) {
        session->game->destroy(session->self);
    }
    free(session->input);
    *session = (struct session){0};
}

tas_frame session_frame(const session *session) {
    return tas_timeline_frame(session->timeline);
}

tas_frame session_length(const session *session) {
    return tas_timeline_length(session->timeline);
}

bool session_locked(const session *session) {
    const game_director *director = &session->game->director;
    return director->locks_timeline && director->locks_timeline(session->self);
}

bool session_refuses(session *session) {
    bool locked = session_locked(session);
    if (locked) {
        session_say(session, "The timeline is not yours just now");
    }
    return locked;
}

bool session_ended(const session *session) {
    return (tas_timeline_marks(session->timeline, session_frame(session)) & TAS_MARK_ENDED) != 0;
}

game_view session_view(const session *session) {
    tas_movie_info info;
    tas_movie_get_info(session->movie, &info);
    return (game_view){.frame = session_frame(session),
                       .length = session_length(session),
                       .rerecords = info.rerecords,
                       .paused = session->paused,
                       .recording = session->recording,
                       .seconds = session->played_seconds};
}

void session_say(session *session, const char *format, ...) {
    session_message message = {.since = session->seconds};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message.text, sizeof message.text, format, arguments);
    va_end(arguments);
    session->message = message;
}

bool session_report(session *session, tas_status status) {
    if (status != TAS_OK) {
        session_say(session, "%s", tas_last_error());
        session->message.is_error = true;
    }
    return status == TAS_OK;
}

void session_set_paused(session *session, bool paused) {
    session->paused = paused;
}

void session_toggle_pause(session *session) {
    session->paused = !session->paused;
    if (!session->paused && !session->seeking.active && !session_ended(session) &&
        session_frame(session) >= session_length(session)) {
        session->recording = true;
    }
}

void session_set_recording(session *session, bool recording) {
    if (!session_refuses(session)) {
        session->recording = recording;
        session->demo = false;
        session_say(session, recording ? "Recording: what you play replaces what follows"
                                       : "Playing back: the stored inputs play");
    }
}

void session_set_speed(session *session, int speed) {
    if (!session_refuses(session) && speed >= SESSION_SLOWEST && speed <= SESSION_FASTEST) {
        session->speed = speed;
    }
}

void session_set_returns_after_edit(session *session, bool returns) {
    session->returns_after_edit = returns;
    session_say(session, returns ? "After an edit, the playhead returns to where it was"
                                 : "After an edit, the playhead goes to the edit");
}
