/* Which frames the piano roll has in sight, and where. */
#include "internal.h"

#include <math.h>

tas_frame roll_playhead(const panels *ui) {
    const session *shown = ui->session;
    if (shown->seeking.active) {
        return index_between(shown->seeking.target, 0, session_length(shown));
    }
    return session_frame(shown);
}

tas_frame roll_rows_in_sight(const panels *ui) {
    return (tas_frame)fmaxf(ui->layout.rows.height / THEME_ROW, 1);
}

bool roll_shows(const panels *ui, tas_frame frame) {
    return frame >= ui->roll.top && frame < ui->roll.top + roll_rows_in_sight(ui);
}

rect roll_row(const panels *ui, tas_frame frame) {
    tas_frame row = index_between(frame - ui->roll.top, -2, roll_rows_in_sight(ui) + 2);
    rect rows = ui->layout.rows;
    return (rect){rows.x, rows.y + (float)row * THEME_ROW, rows.width, THEME_ROW};
}

rect roll_cell(const panels *ui, tas_frame frame, size_t index) {
    const column *of = &ui->columns.items[index];
    return (rect){ui->layout.cells.x - ui->roll.left + of->left, roll_row(ui, frame).y, of->width,
                  THEME_ROW};
}

rect roll_note(const panels *ui, tas_frame frame) {
    rect row = roll_row(ui, frame);
    area_cut_left(&row, ui->layout.numbers.width + ui->columns.width - ui->roll.left);
    return row;
}

tas_frame roll_frame_at(const panels *ui, vec2 at) {
    rect rows = ui->layout.rows;
    return ui->roll.top +
           (tas_frame)(length_between(at.y - rows.y, 0, rows.height - 1) / THEME_ROW);
}

size_t roll_column_at(const panels *ui, vec2 at) {
    float across = at.x - ui->layout.cells.x;
    if (across < 0 || across >= ui->layout.cells.width) {
        return NO_COLUMN;
    }
    return columns_find(&ui->columns, across + ui->roll.left);
}

rect roll_follow_button(const panels *ui) {
    tas_frame playhead = roll_playhead(ui);
    if (playhead >= ui->roll.top && playhead <= ui->roll.top + roll_rows_in_sight(ui)) {
        return (rect){0};
    }
    rect rows = area_inset(ui->layout.rows, 6, 6);
    rect strip = playhead < ui->roll.top ? area_cut_top(&rows, 24) : area_cut_bottom(&rows, 24);
    return area_cut_right(&strip, 96);
}

/* Some blank rows stay in reach, to paint on. A marker may lie past the end. */
static tas_frame last_top(const panels *ui) {
    size_t markers = edit_movie_info(ui).marker_count;
    tas_frame end = markers ? tas_movie_marker_frame(ui->session->movie, markers - 1) : 0;
    end = index_between(end, session_length(ui->session), INT64_MAX);
    return index_between(end - roll_rows_in_sight(ui) / 3, 0, INT64_MAX);
}

scroll_bar roll_row_bar(const panels *ui) {
    return (scroll_bar){ui->layout.row_track, (double)ui->roll.top, (double)roll_rows_in_sight(ui),
                        (double)last_top(ui)};
}

scroll_bar roll_column_bar(const panels *ui) {
    float visible = ui->layout.cells.width;
    return (scroll_bar){ui->layout.column_track, ui->roll.left, visible,
                        fmaxf(ui->columns.width - visible, 0)};
}

void roll_scroll_to(panels *ui, tas_frame top) {
    ui->roll.top = index_between(top, 0, last_top(ui));
    ui->roll.following = false;
}

void roll_scroll_across(panels *ui, float left) {
    ui->roll.left = length_between(roundf(left), 0, (float)roll_column_bar(ui).last_position);
}

void roll_reveal(panels *ui, tas_frame frame) {
    if (!roll_shows(ui, frame)) {
        ui->roll.top = index_between(frame - roll_rows_in_sight(ui) / 2, 0, INT64_MAX);
    }
}

/* Keeps the playhead in the middle half, with room to see what comes. */
void roll_follow(panels *ui) {
    tas_frame playhead = roll_playhead(ui);
    tas_frame rows = roll_rows_in_sight(ui);
    tas_frame top = index_between(ui->roll.top, playhead - rows * 3 / 4, playhead - rows / 4);
    ui->roll.top = index_between(top, 0, INT64_MAX);
    ui->roll.following = true;
    ui->roll.seen_playhead = playhead;
}

/* Scrolling away lasts while the movie plays on, and ends with any other move of the playhead. */
void roll_update(panels *ui) {
    const session *shown = ui->session;
    roll_view *view = &ui->roll;
    bool moved = roll_playhead(ui) != view->seen_playhead;
    bool resumed = view->seen_paused && !shown->paused;
    bool taken = shown->paused || shown->rewinding || session_locked(shown);
    bool held = ui->drag.kind != DRAG_NONE && ui->drag.kind != DRAG_SCRUBBER;
    if (!held && (resumed || (moved && (view->following || taken)))) {
        roll_follow(ui);
    }
    if (!held && ui->entry.kind != TYPING_NOTE) {
        view->top = index_between(view->top, 0, last_top(ui));
    }
    view->seen_playhead = roll_playhead(ui);
    view->seen_paused = shown->paused;
}
