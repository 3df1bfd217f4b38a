/* All that the window shows besides the game: the piano roll, the transport, the inspector, help
 * and prompts. They read a session and call it. Lengths are in points, and nothing needs SDL. */
#ifndef PLAYER_PANELS_H
#define PLAYER_PANELS_H

#include "../canvas.h"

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

/* Edits work on the selection, or on the playhead's frame if there is none. */
typedef enum panels_command {
    PANELS_INSERT,
    PANELS_DELETE,
    PANELS_CLEAR,
    PANELS_CLONE,
    PANELS_COPY,
    PANELS_CUT,
    PANELS_PASTE,
    PANELS_SELECT_ALL,
    PANELS_UNDO,
    PANELS_REDO,
    PANELS_MARKER, /* starts typing its note */
    PANELS_NEW_BRANCH,
    PANELS_NEXT_BRANCH,
    PANELS_TOGGLE_INSPECTOR,
    PANELS_TOGGLE_HELP,
    PANELS_CONFIRM,   /* Return, while typing or asking */
    PANELS_BACKSPACE, /* while typing */
    PANELS_CANCEL     /* Escape: ends typing, a prompt, help or the selection */
} panels_command;

void panels_run(panels *ui, panels_command command);

/* A question with two answers, such as whether to recover an autosave. */
typedef struct panels_prompt {
    const char *title, *text; /* these four must last until it is answered */
    const char *accept, *decline;
    void (*answer)(void *user, bool accepted);
    void *user;
} panels_prompt;

/* Shows it over everything, until a click, PANELS_CONFIRM or PANELS_CANCEL answers. */
void panels_ask(panels *ui, const panels_prompt *prompt);

/* Whether a note is being typed or a prompt is up. The keyboard is then the panels' alone: send
 * them text, PANELS_CONFIRM, PANELS_BACKSPACE and PANELS_CANCEL. */
bool panels_want_keyboard(const panels *ui);
/* UTF-8. Ignored unless a note is being typed. */
void panels_type(panels *ui, const char *text);

#endif
