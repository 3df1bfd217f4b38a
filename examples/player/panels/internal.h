/* What the panels share, and what each file offers the others. */
#ifndef PANELS_INTERNAL_H
#define PANELS_INTERNAL_H

#include "../session.h"
#include "columns.h"
#include "costs.h"
#include "icons.h"
#include "inspector.h"
#include "panels.h"
#include "picker.h"
#include "text_field.h"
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
    BUTTON_PATTERN,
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
    BUTTON_PREVIOUS_MARKER,
    BUTTON_NEXT_MARKER,
    /* Over the game. */
    BUTTON_NEW,
    BUTTON_OPEN,
    BUTTON_SAVE,
    BUTTON_SAVE_AS,
    BUTTON_MARKERS,
    BUTTON_INSPECTOR,
    BUTTON_HELP,
    BUTTON_COUNT
} button_id;

typedef struct window_layout {
    rect window, title, game, transport, speed, clock, scrubber, status, meter;
    rect roll, tabs, toolbar, legend;
    rect heading, rows;  /* both as wide as the two below */
    rect numbers, cells; /* the frame column, and what scrolls sideways */
    rect row_track, column_track;
    rect drawer; /* empty while it is shut */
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
    DRAG_INSPECTOR_BAR,
    DRAG_MARKER_BAR,
    DRAG_COST_BAR
} drag_kind;

typedef struct pointer_drag {
    drag_kind kind;
    vec2 start;
    tas_frame frame; /* the row that it began on, or when painting the last that it reached */
    size_t column;
    cell value;
    float grip;
    bool resumes; /* play goes on when it ends */
    bool patterned;
    tas_frame origin; /* of the pattern */
} pointer_drag;

typedef enum typing_kind {
    TYPING_NOTHING,
    TYPING_NOTE,
    TYPING_BRANCH_NAME,
    TYPING_NUMBER,
    TYPING_FRAME,
    TYPING_PATTERN,
    TYPING_SEARCH
} typing_kind;

typedef struct text_entry {
    typing_kind kind;
    tas_frame frame;
    size_t index; /* of a branch or a column */
    text_field field;
} text_entry;

/* What is on show under the piano roll. */
typedef enum drawer_kind {
    DRAWER_SHUT,
    DRAWER_INSPECTOR,
    DRAWER_MARKERS,
    DRAWER_COSTS
} drawer_kind;

typedef struct marker_list {
    int64_t top;
    double wheel;
    size_t seen_passed; /* markers at or before the playhead */
} marker_list;

struct panels {
    session *session;
    panels_host host;
    char file_name[256];
    bool unsaved;
    window_layout layout;
    columns columns;
    roll_view roll;
    bool paints_pattern;
    drawer_kind drawer;
    inspector inspector;
    marker_list markers;
    cost_list costs;
    picker picker;
    text_entry entry;
    panels_prompt prompt; /* up while it has a title */
    panels_answer focus;  /* the answer that Return gives */
    bool helping;
    size_t rebinding;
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

static inline tas_movie_info edit_movie_info(const panels *ui) {
    tas_movie_info info;
    tas_movie_get_info(ui->session->movie, &info);
    return info;
}

/* layout.c */
void layout_arrange(panels *ui);
void layout_open_drawer(panels *ui, drawer_kind kind);

/* focus.c */
bool drag_edits(drag_kind kind);
/* The pointer, or a place far away while it is dragging or something covers the panels. */
vec2 pointer_hovering(const panels *ui);
/* Ends a drag where it is, without the click that a release might be. */
void pointer_end_drag(panels *ui);

/* pointer.c */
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
/* Paints a button with the pattern, which starts at `origin`. */
void edit_paint_pattern(panels *ui, frame_range range, size_t index, tas_frame origin);
void edit_run(panels *ui, player_command command);

/* branches.c. A tab's index is its place in the strip. */
/* Empty for a tab that is out of sight. */
rect branches_tab(const panels *ui, size_t index);
/* SIZE_MAX if there is none. */
size_t branches_tab_at(const panels *ui, vec2 at);
/* Null past the last. */
const char *branches_name(const panels *ui, size_t index);
bool branches_is_current(const panels *ui, size_t index);
bool branches_removes(const panels *ui, size_t index, vec2 at);
void branches_add(panels *ui);
/* Passes over the slots. */
void branches_next(panels *ui);
void branches_scroll(panels *ui, int64_t tabs);
void branches_press(panels *ui);
void branches_update(panels *ui);
void branches_draw(const panels *ui, canvas *pen);

/* entry.c */
void entry_begin_note(panels *ui, tas_frame frame);
void entry_begin_branch_name(panels *ui);
/* For all the selected frames. */
void entry_begin_number(panels *ui, tas_frame frame, size_t index);
void entry_begin_frame(panels *ui);
void entry_begin_pattern(panels *ui);
void entry_begin_search(panels *ui);
/* Call it when the text has changed. */
void entry_changed(panels *ui);
void entry_cancel(panels *ui);
void entry_confirm(panels *ui);
void entry_draw(const panels *ui, canvas *pen);

/* buttons.c */
/* BUTTON_COUNT if there is none. */
button_id buttons_at(const panels *ui, vec2 at);
const char *buttons_tip(const panels *ui, button_id which);
player_command buttons_command(button_id which);
void buttons_draw(const panels *ui, canvas *pen);

/* markers.c */
rect markers_row(const panels *ui, size_t index);
scroll_bar markers_bar(const panels *ui);
void markers_scroll_to(panels *ui, int64_t top);
void markers_press(panels *ui, pointer_button button);
void markers_update(panels *ui);
void markers_draw(const panels *ui, canvas *pen);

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
/* Where an entry of the keymap is listed. */
rect help_row(const panels *ui, size_t entry);
void help_press(panels *ui, pointer_button button);
void help_draw(const panels *ui, canvas *pen);

/* prompt.c */
/* Empty for an answer that is not offered. */
rect prompt_button(const panels *ui, panels_answer answer);
void prompt_press(panels *ui);
void prompt_run(panels *ui, player_command command);
void prompt_draw(const panels *ui, canvas *pen);

#endif
