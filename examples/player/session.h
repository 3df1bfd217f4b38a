/* One person at one game: the player without its window. The panels read the fields, and change
 * them only through the calls. No command fails: each says what happened in `message`. */
#ifndef PLAYER_SESSION_H
#define PLAYER_SESSION_H

#include "controls.h"
#include "game.h"
#include "keymap.h"
#include "latches.h"

enum {
    SESSION_SLOWEST = -4,
    SESSION_FASTEST = 4
};

/* A seek that goes on over several ticks, so that the window stays alive. */
typedef struct session_seeking {
    bool active;
    tas_frame from, target;
    double seconds; /* spent so far */
} session_seeking;

typedef struct session_message {
    char text[320]; /* empty for none */
    bool is_error;
    double since; /* by the session's `seconds` */
} session_message;

/* Hears the events of played frames. */
typedef struct session_listener {
    void (*hear)(void *user, const tas_event *event);
    void *user;
} session_listener;

typedef struct session {
    const game *game;
    game_setup setup;
    void *self;
    tas_state *state;
    tas_timeline *timeline;
    tas_movie *movie;

    bool paused;
    bool recording; /* or else playing back */
    bool rewinding; /* the rewind key is held */
    bool hurrying;  /* the fast-forward key is held */
    bool covered;   /* by the help or a question, under which the game waits */
    bool demo;      /* the bot has the controls */
    bool checking;  /* each frame is checked for determinism */
    int speed;      /* a power of two: -1 is half speed, 2 is four times */
    bool returns_after_edit;

    session_seeking seeking;
    double last_seek_seconds; /* negative before the first */
    double seconds;           /* real time since the start; it runs on while paused */
    double played_seconds;    /* the same, less the pauses */
    session_message message;
    session_listener listener;

    controls controls;
    latches latches;
    keymap keys;
    void *blank; /* the movie as it was at first, if that was kept */
    size_t blank_size;
    void *input;       /* room for one */
    int ticks_waited;  /* for the next frame, in slow play */
    int ticks_rewound; /* since the rewind key went down */
    bool told_of_end;
    /* Where the playhead was before the latest edits, and where they let it get back to. */
    tas_frame return_wanted, return_reached;
} session;

/* Starts recording, at frame 0. The setup's values must outlive the session. On failure there is
 * nothing to close. */
tas_status session_open(session *session, const game *game, const game_setup *setup);
void session_close(session *session);

/* Call it on a session that has just opened, for session_restart() to come back to. */
tas_status session_keep_start(session *session);
/* Leaves `seed` as it is if the movie names none. */
tas_status session_read_seed(const char *path, uint64_t *seed);
/* Empties the movie, and records from frame 0. */
tas_status session_restart(session *session);
/* Replaces the movie, and plays it back from frame 0. Caveats become the message. It may make the
 * game anew, and so its state, timeline and movie. */
tas_status session_load(session *session, const char *path);

tas_frame session_frame(const session *session);
tas_frame session_length(const session *session);
/* Whether the director has locked the timeline. If so the commands below refuse, and so must
 * edits. */
bool session_locked(const session *session);
/* The same, but says so if it has. */
bool session_refuses(session *session);
/* Whether the game can go no further from the playhead. */
bool session_ended(const session *session);
/* What the game's drawing is told, less the pointer. */
game_view session_view(const session *session);

void session_say(session *session, const char *format, ...);
/* Returns whether `status` is TAS_OK. If not, the library's error becomes the message. */
bool session_report(session *session, tas_status status);

/* Goes to a frame, at once if that is quick. Whether it is paused or recording stays as it is. */
void session_seek(session *session, tas_frame frame);
/* The same for the session's own commands, which have asked about the lock already. */
void session_start_seek(session *session, tas_frame frame);
/* Gives a seek in progress another slice of time. */
void session_continue_seek(session *session);
void session_cancel_seek(session *session);
/* Spends up to so much spare time on the history's deferred work. */
void session_tidy(session *session, double seconds);

void session_set_paused(session *session, bool paused);
/* Going on from the end of the movie turns to recording. */
void session_toggle_pause(session *session);
void session_set_recording(session *session, bool recording);
void session_set_speed(session *session, int speed);
void session_set_returns_after_edit(session *session, bool returns);

/* These pause first. A step plays the stored input, or if recording, records the controls. */
void session_step(session *session);
void session_step_back(session *session);
void session_next_input(session *session);
void session_previous_input(session *session);
void session_next_marker(session *session);
void session_previous_marker(session *session);
/* How many markers come before a frame. */
size_t session_markers_before(const session *session, tas_frame frame);

void session_undo(session *session);
void session_redo(session *session);
/* Call after each change to the movie, with the first frame that it touched. If that is behind the
 * playhead, this re-simulates to where the playhead was, or with `returns_after_edit` off, goes to
 * `first`. It turns to playing back if recording would wipe the edit out. */
void session_after_edit(session *session, tas_frame first);

/* A slot, from 0, is a branch whose name tells its frame, such as "F1 at 240". It is never
 * the current one, so it changes only by being saved to. */
void session_save_slot(session *session, int slot);
/* Recording, it brings back the slot's inputs too. Playing back, only if they differ before it. */
void session_load_slot(session *session, int slot);
/* TAS_NO_FRAME if it is empty. */
tas_frame session_slot_frame(const session *session, int slot);
/* The slot that a branch of this name is, or -1. */
int session_slot_named(const char *name);
/* A movie from elsewhere may have a slot for its current branch. This moves on to a copy. */
void session_leave_slot(session *session);

/* All that one frame's time does to the game: seeks, rewinds, waits or plays on. */
void session_tick(session *session);
/* A click on the game, in its canvas units. While paused it is recorded at once. */
void session_click(session *session, vec2 at);
/* Offers the director a click from anywhere in the window. Returns whether it was claimed. */
bool session_offer_click(session *session, vec2 at);
/* One frame's turn for the bot or the person, and the director. Fails with TAS_ERROR_END where the
 * game has ended or the bot has finished. */
tas_status session_advance(session *session);
/* Plays one stored input, and asks nobody. */
tas_status session_play(session *session);

#endif
