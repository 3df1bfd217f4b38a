/* All that the window shows besides the game: the piano roll, the transport, the inspector, help
 * and prompts. They read a session and call it. Lengths are in points, and nothing needs SDL. */
#ifndef PLAYER_PANELS_H
#define PLAYER_PANELS_H

#include "../canvas.h"
#include "../commands.h"

#include <stdbool.h>

typedef struct panels panels;
struct session;

enum {
    PANELS_WIDTH = 1280,
    PANELS_HEIGHT = 800,
    PANELS_MIN_WIDTH = 800,
    PANELS_MIN_HEIGHT = 520
};

/* Laid out for the default size. Null if memory runs out. The session must outlive them. */
panels *panels_create(struct session *shown);
void panels_destroy(panels *ui);

/* Does for the panels what they cannot. */
typedef struct panels_host {
    /* The commands on files, sound and the screen. */
    void (*run)(void *user, player_command command);
    /* Gives an entry of the keymap these keys. */
    void (*rebind)(void *user, size_t entry, const char *keys);
    void *user;
} panels_host;

void panels_set_host(panels *ui, const panels_host *host);
/* The name is empty for a movie that has no file. */
void panels_show_file(panels *ui, const char *name, bool unsaved);

void panels_resize(panels *ui, vec2 window);
/* Where the game goes, in its own proportions. */
rect panels_game_area(const panels *ui);
rect panels_roll_area(const panels *ui);
/* Held inside the piano roll when the playhead is out of sight. */
rect panels_playhead_row(const panels *ui);

/* Once for each picture, before drawing: follows the playhead, scrolls under a drag, and refreshes
 * the inspector. `seconds` is the time since the last call. */
void panels_update(panels *ui, double seconds);
/* Call it after drawing the game: it paints all the rest of the window, and some of it over the
 * game. */
void panels_draw(const panels *ui, canvas *pen);

typedef enum pointer_button {
    POINTER_PRIMARY,
    POINTER_SECONDARY
} pointer_button;

enum {
    MODIFIER_SHIFT = 1,
    MODIFIER_CONTROL = 2
};

/* Returns false if the press is the game's. */
bool panels_pointer_down(panels *ui, vec2 at, pointer_button button, unsigned modifiers);
/* Also for a pointer that has left the window, with a place outside it. */
void panels_pointer_move(panels *ui, vec2 at);
/* Also for when the window loses the focus. */
void panels_pointer_up(panels *ui);
/* In notches, which may be fractions: y is positive away from the user, and x to the right. */
void panels_wheel(panels *ui, vec2 at, vec2 notches, unsigned modifiers);

void panels_run(panels *ui, player_command command);
/* Ends a drag, keeps what is being typed, and closes the file picker. */
void panels_end_gestures(panels *ui);

typedef enum panels_answer {
    ANSWER_ACCEPT,
    ANSWER_DECLINE,
    ANSWER_CANCEL, /* which Escape gives, so it must lose nothing */
    ANSWER_COUNT
} panels_answer;

/* A question, such as whether to recover an autosave. Its texts must last until it is answered. */
typedef struct panels_prompt {
    const char *title, *text;
    const char *labels[ANSWER_COUNT]; /* that of ANSWER_DECLINE may be null */
    void (*answer)(void *user, panels_answer answer);
    void *user;
} panels_prompt;

/* Shows it over everything, until a click, COMMAND_CONFIRM or COMMAND_CANCEL answers. */
void panels_ask(panels *ui, const panels_prompt *prompt);
bool panels_asking(const panels *ui);

typedef struct panels_picking {
    bool saving; /* or else opening */
    void (*chosen)(void *user, const char *path);
    void *user;
} panels_picking;

/* Lets the person choose a movie's file, starting in the folder of the full path `near`. */
void panels_pick(panels *ui, const panels_picking *picking, const char *near);

/* Whether something is being typed, asked or rebound. The keyboard is then the panels' alone: send
 * them text, and the commands that have fixed keys. */
bool panels_want_keyboard(const panels *ui);
/* UTF-8. Ignored unless something is being typed. */
void panels_type(panels *ui, const char *text);
/* The entry of the keymap that waits for its new key, or NO_ENTRY. COMMAND_CANCEL ends the wait. */
size_t panels_rebinding(const panels *ui);

#endif
