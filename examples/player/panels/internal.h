/* What the panels share, and what each file offers the others. */
#ifndef PANELS_INTERNAL_H
#define PANELS_INTERNAL_H

#include "../session.h"
#include "columns.h"
#include "icons.h"
#include "inspector.h"
#include "panels.h"
#include "theme.h"
#include "widgets.h"

typedef enum button_id {
    /* The toolbar. */
    BUTTON_UNDO,
    BUTTON_REDO,
    BUTTON_INSERT,
    BUTTON_CLONE,
    BUTTON_DELETE,
    BUTTON_CLEAR,
    BUTTON_SELECT_ALL,
    BUTTON_CUT,
    BUTTON_COPY,
    BUTTON_PASTE,
    BUTTON_MARKER,
    BUTTON_RETURN,
    /* The transport. */
    BUTTON_START,
    BUTTON_PREVIOUS_INPUT,
    BUTTON_STEP_BACK,
    BUTTON_PLAY,
    BUTTON_STEP,
    BUTTON_NEXT_INPUT,
    BUTTON_END,
    BUTTON_RECORD,
    BUTTON_SLOWER,
    BUTTON_FASTER,
    /* The rest. */
    BUTTON_NEW_BRANCH,
    BUTTON_INSPECTOR,
    BUTTON_HELP,
    BUTTON_COUNT
} button_id;

typedef struct window_layout {
    rect window, title, game, transport, speed, clock, scrubber, status;
    rect roll, tabs, toolbar, legend;
    rect heading, rows;  /* both as wide as the two below */
    rect numbers, cells; /* the frame column, and what scrolls sideways */
    rect row_track, column_track;
    rect buttons[BUTTON_COUNT];
} window_layout;

/* Empty if `count` is 0. */
typedef struct frame_range {
    tas_frame first, count;
} frame_range;

typedef struct roll_view {
    tas_frame top;
    float left;
    bool following;
    tas_frame seen_playhead;
    bool seen_paused;
    double wheel;
    bool wheel_scrolls; /* until the pointer moves, whatever comes under it */
    frame_range selection;
    tas_frame anchor; /* the end of the selection that stays */
} roll_view;

typedef enum drag_kind {
    DRAG_NONE,
    DRAG_CLICK, /* on a frame: a seek, unless it leaves the row */
    DRAG_SELECT,
    /* These four hold an undo group open. */
    DRAG_NUMBER, /* not yet known to be one of the next two */
    DRAG_NUDGE,
    DRAG_PAINT,
    DRAG_GHOST,
    DRAG_SCRUBBER,
    DRAG_ROW_BAR,
    DRAG_COLUMN_BAR,
    DRAG_INSPECTOR_BAR
} drag_kind;

typedef struct pointer_drag {
    drag_kind kind;
    vec2 start;
    tas_frame frame; /* the row that it began on, or when painting the last that it reached */
    size_t column;
    cell value;
    float grip;
    bool resumes; /* play goes on when it ends */
} pointer_drag;

typedef enum typing_kind {
    TYPING_NOTHING,
    TYPING_NOTE,
    TYPING_BRANCH_NAME
} typing_kind;

typedef struct text_entry {
    typing_kind kind;
    tas_frame frame;
    size_t branch;
    char text[256];
} text_entry;

struct panels {
    session *session;
    window_layout layout;
    columns columns;
    roll_view roll;
    inspector inspector;
    text_entry entry;
    panels_prompt prompt; /* up while it has a title */
    bool helping;
    float help_scroll;
    size_t first_tab, seen_branch;

    vec2 pointer;
    double resting; /* seconds since the pointer moved or pressed */
    pointer_drag drag;
    vec2 last_click; /* where a new click goes, in the game's units */

    void *input; /* room for one */
    void *clipboard;
    tas_frame clipboard_frames;
};

/* layout.c */
void layout_arrange(panels *ui);

/* pointer.c */
/* The pointer, or a place far away while it is dragging or something covers the panels. */
vec2 pointer_hovering(const panels *ui);
/* Ends a drag where it is, without the click that a release might be. */
void pointer_end_drag(panels *ui);
void pointer_update(panels *ui, double seconds);

/* roll.c */
/* The playhead, or where a seek is taking it. */
tas_frame roll_playhead(const panels *ui);
tas_frame roll_rows_in_sight(const panels *ui);
bool roll_shows(const panels *ui, tas_frame frame);
/* Rows out of sight are placed just outside. */
rect roll_row(const panels *ui, tas_frame frame);
rect roll_cell(const panels *ui, tas_frame frame, size_t index);
rect roll_note(const panels *ui, tas_frame frame);
/* The nearest row in sight. */
tas_frame roll_frame_at(const panels *ui, vec2 at);
size_t roll_column_at(const panels *ui, vec2 at);
/* The button that leads back to the playhead; empty while that is in sight. */
rect roll_follow_button(const panels *ui);
scroll_bar roll_row_bar(const panels *ui);
scroll_bar roll_column_bar(const panels *ui);
/* Stops following the playhead. */
void roll_scroll_to(panels *ui, tas_frame top);
void roll_scroll_across(panels *ui, float left);
void roll_reveal(panels *ui, tas_frame frame);
void roll_follow(panels *ui);
void roll_update(panels *ui);

/* roll_pointer.c */
void roll_press(panels *ui, pointer_button button, unsigned modifiers);
void roll_drag(panels *ui);
void roll_release(panels *ui);
void roll_wheel(panels *ui, vec2 notches, unsigned modifiers);

/* roll_draw.c */
/* The colour of a frame with these `TAS_MARK_` flags. */
color roll_mark_color(uint32_t marks);
void roll_draw(const panels *ui, canvas *pen);

/* edit.c */
/* Says so if the timeline is locked. */
bool edit_allowed(panels *ui);
/* The same, and pauses. */
bool edit_begin(panels *ui);
tas_movie_info edit_movie_info(const panels *ui);
/* The selection, or the playhead's frame. */
frame_range edit_range(const panels *ui);
frame_range edit_range_between(tas_frame one, tas_frame other);
/* Valid until the next call. */
const void *edit_input(const panels *ui, tas_frame frame);
cell edit_cell(const panels *ui, tas_frame frame, size_t index);
/* Whether a frame holds a click, and where. */
bool edit_click(const panels *ui, tas_frame frame, vec2 *at);
void edit_place_click(panels *ui, frame_range range, vec2 at);
/* Keeps a click and its position together. */
void edit_paint(panels *ui, frame_range range, size_t index, cell value);
void edit_run(panels *ui, panels_command command);

/* branches.c */
/* Empty for a tab that is out of sight. */
rect branches_tab(const panels *ui, size_t index);
/* SIZE_MAX if there is none. */
size_t branches_tab_at(const panels *ui, vec2 at);
bool branches_removes(const panels *ui, size_t index, vec2 at);
void branches_add(panels *ui);
void branches_switch(panels *ui, size_t index);
void branches_scroll(panels *ui, int64_t tabs);
void branches_press(panels *ui);
void branches_update(panels *ui);
void branches_draw(const panels *ui, canvas *pen);

/* entry.c */
void entry_begin_note(panels *ui, tas_frame frame);
void entry_begin_branch_name(panels *ui, size_t index);
void entry_backspace(panels *ui);
void entry_confirm(panels *ui);
void entry_draw(const panels *ui, canvas *pen);

/* buttons.c */
/* BUTTON_COUNT if there is none. */
button_id buttons_at(const panels *ui, vec2 at);
const char *buttons_tip(const panels *ui, button_id which);
const char *buttons_key(button_id which);
void buttons_press(panels *ui, button_id which);
void buttons_draw(const panels *ui, canvas *pen);

/* scrubber.c */
/* The frame at a place, or a marker's if one is close. */
tas_frame scrubber_frame_at(const panels *ui, vec2 at);
void scrubber_draw(const panels *ui, canvas *pen);

/* ghost.c */
/* Whether the press took hold of the ghost. */
bool ghost_press(panels *ui);
void ghost_drag(panels *ui);
void ghost_draw(const panels *ui, canvas *pen);

/* status.c */
void status_draw(const panels *ui, canvas *pen);

/* tooltip.c */
void tooltip_draw(const panels *ui, canvas *pen);

/* help.c */
void help_scroll(panels *ui, float distance);
void help_draw(const panels *ui, canvas *pen);

/* prompt.c */
rect prompt_button(const panels *ui, bool accepts);
void prompt_answer(panels *ui, bool accepted);
void prompt_draw(const panels *ui, canvas *pen);

#endif
