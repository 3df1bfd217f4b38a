/* What the pointer does in the piano roll: seek, select, paint and nudge. */
#include "internal.h"

#include <math.h>

#define NUDGE_SLACK 4.0F /* points sideways before a press on a number becomes a nudge */

static void press_frame(panels *ui, tas_frame frame, unsigned modifiers) {
    roll_view *view = &ui->roll;
    ui->drag = (pointer_drag){.kind = modifiers ? DRAG_SELECT : DRAG_CLICK, .frame = frame};
    if (!(modifiers & MODIFIER_SHIFT)) {
        view->anchor = frame;
    } else if (view->selection.count == 0) {
        view->anchor = roll_playhead(ui);
    }
    roll_drag(ui);
}

static cell switched(bool on) {
    cell value = {0};
    value.u8 = on;
    return value;
}

static void paint_stroke(panels *ui, frame_range range) {
    const pointer_drag *drag = &ui->drag;
    if (drag->patterned) {
        edit_paint_pattern(ui, range, drag->column, drag->origin);
    } else {
        edit_paint(ui, range, drag->column, drag->value);
    }
}

static void press_cell(panels *ui, tas_frame frame, size_t index, bool erases) {
    if (!edit_begin(ui)) {
        return;
    }
    tas_movie_begin_group(ui->session->movie);
    frame_range row = {frame, 1};
    ui->drag = (pointer_drag){DRAG_PAINT, ui->pointer, frame, index, .value = {0}};
    if (columns_is_position(&ui->columns, index) && (erases || !edit_click(ui, frame, NULL))) {
        ui->drag.column = ui->columns.click;
        ui->drag.value = switched(!erases);
    } else if (!erases && ui->paints_pattern && columns_is_button(&ui->columns, index)) {
        ui->drag.patterned = true;
        ui->drag.origin = frame;
    } else if (erases || ui->columns.items[index].kind == TAS_BOOL) {
        ui->drag.value = switched(!erases && edit_cell(ui, frame, index).u64 == 0);
    } else {
        ui->drag.kind = DRAG_NUMBER;
        ui->drag.value = edit_cell(ui, frame, index);
        edit_click(ui, frame, &ui->last_click);
        return;
    }
    paint_stroke(ui, row);
}

/* A button's heading presses it all through the selection, or lets go if that starts pressed. */
static void press_heading(panels *ui, size_t index) {
    if (index != NO_COLUMN && ui->columns.items[index].kind == TAS_BOOL && edit_begin(ui)) {
        frame_range range = edit_range(ui);
        if (ui->paints_pattern && columns_is_button(&ui->columns, index)) {
            edit_paint_pattern(ui, range, index, range.first);
        } else {
            edit_paint(ui, range, index, switched(edit_cell(ui, range.first, index).u64 == 0));
        }
    }
}

static void turn_latch(panels *ui, size_t index) {
    static const char *const news[] = {[LATCH_NONE] = "is let go",
                                       [LATCH_HOLD] = "is held while recording. Again for autofire",
                                       [LATCH_AUTOFIRE] = "fires while recording, in the pattern "};
    session *shown = ui->session;
    if (columns_is_button(&ui->columns, index) && edit_allowed(ui)) {
        latch *turned = &shown->latches.items[index];
        *turned = (latch){(latch_kind)((turned->kind + 1) % TAS_COUNT(news)), roll_playhead(ui)};
        session_say(shown, "%s %s%s", tas_movie_control(shown->movie, index)->name,
                    news[turned->kind],
                    turned->kind == LATCH_AUTOFIRE ? shown->latches.pattern.frames : "");
    }
}

static void press_row(panels *ui, pointer_button button, unsigned modifiers) {
    tas_frame frame = roll_frame_at(ui, ui->pointer);
    size_t index = roll_column_at(ui, ui->pointer);
    bool secondary = button == POINTER_SECONDARY;
    bool marked = tas_movie_marker(ui->session->movie, frame) != NULL;
    bool on_note = marked && area_holds(roll_note(ui, frame), ui->pointer);
    if (index != NO_COLUMN && !modifiers) {
        press_cell(ui, frame, index, secondary);
    } else if (secondary && marked) {
        if (edit_allowed(ui)) {
            session_report(ui->session, tas_movie_set_marker(ui->session->movie, frame, NULL));
        }
    } else if (secondary || (on_note && !modifiers)) {
        entry_begin_note(ui, frame);
    } else if (edit_allowed(ui)) {
        press_frame(ui, frame, modifiers);
    }
}

void roll_press(panels *ui, pointer_button button, unsigned modifiers) {
    if (area_holds(roll_follow_button(ui), ui->pointer)) {
        roll_follow(ui);
    } else if (area_holds(ui->layout.rows, ui->pointer)) {
        press_row(ui, button, modifiers);
    } else if (area_holds(ui->layout.heading, ui->pointer)) {
        (button == POINTER_PRIMARY ? press_heading : turn_latch)(ui,
                                                                 roll_column_at(ui, ui->pointer));
    }
}

/* Fine near the press. Further out it gathers speed, to span a wide axis within the window. */
static void nudge_by_drag(panels *ui) {
    const pointer_drag *drag = &ui->drag;
    float distance = length_between(ui->pointer.x - drag->start.x, -4096, 4096);
    float steps = distance / 2;
    if (!columns_is_position(&ui->columns, drag->column)) {
        steps += powf(distance / 24, 3);
    }
    edit_paint(ui, (frame_range){drag->frame, 1}, drag->column,
               cell_nudge(&ui->columns.items[drag->column], drag->value, (int64_t)steps));
}

void roll_drag(panels *ui) {
    pointer_drag *drag = &ui->drag;
    tas_frame frame = roll_frame_at(ui, ui->pointer);
    if (drag->kind == DRAG_CLICK && frame != drag->frame) {
        drag->kind = DRAG_SELECT;
    } else if (drag->kind == DRAG_NUMBER && frame != drag->frame) {
        drag->kind = DRAG_PAINT;
    } else if (drag->kind == DRAG_NUMBER && fabsf(ui->pointer.x - drag->start.x) >= NUDGE_SLACK) {
        drag->kind = DRAG_NUDGE;
    }

    if (drag->kind == DRAG_SELECT) {
        ui->roll.selection = edit_range_between(ui->roll.anchor, frame);
    } else if (drag->kind == DRAG_NUDGE) {
        nudge_by_drag(ui);
    } else if (drag->kind == DRAG_PAINT && frame != drag->frame) {
        paint_stroke(ui, edit_range_between(drag->frame, frame));
        drag->frame = frame;
    }
}

void roll_release(panels *ui) {
    tas_frame frame = ui->drag.frame;
    frame_range selection = ui->roll.selection;
    if (ui->drag.kind == DRAG_NUMBER && frame >= selection.first &&
        frame < selection.first + selection.count) {
        entry_begin_number(ui, frame, ui->drag.column);
    } else if (ui->drag.kind == DRAG_NUMBER) {
        ui->roll.anchor = frame;
        ui->roll.selection = (frame_range){frame, 1};
    } else if (ui->drag.kind == DRAG_CLICK && edit_begin(ui)) {
        ui->roll.selection.count = 0;
        session_seek(ui->session, frame);
        if (roll_shows(ui, roll_playhead(ui))) {
            ui->roll.seen_playhead = roll_playhead(ui);
        }
    }
}

/* The wheel alone nudges only a click that the pointer was brought to: not one that scrolled or
 * played its way under it. */
static bool wheel_nudges(const panels *ui, tas_frame frame, size_t index, unsigned modifiers) {
    if (ui->drag.kind != DRAG_NONE || !area_holds(ui->layout.rows, ui->pointer) ||
        index == NO_COLUMN || ui->columns.items[index].kind == TAS_BOOL) {
        return false;
    }
    if (!columns_is_position(&ui->columns, index)) {
        return (modifiers & MODIFIER_CONTROL) != 0;
    }
    return edit_click(ui, frame, NULL) &&
           ((modifiers & MODIFIER_CONTROL) || (ui->session->paused && !ui->roll.wheel_scrolls));
}

void roll_wheel(panels *ui, vec2 notches, unsigned modifiers) {
    tas_frame frame = roll_frame_at(ui, ui->pointer);
    size_t index = roll_column_at(ui, ui->pointer);
    bool shifted = (modifiers & MODIFIER_SHIFT) != 0;
    if (wheel_nudges(ui, frame, index, modifiers)) {
        int64_t steps = whole_steps(&ui->roll.wheel, notches.y * (shifted ? 10.0 : 1.0));
        if (steps != 0 && edit_begin(ui)) {
            edit_paint(ui, (frame_range){frame, 1}, index,
                       cell_nudge(&ui->columns.items[index], edit_cell(ui, frame, index), steps));
        }
        return;
    }
    ui->roll.wheel_scrolls = true;
    roll_scroll_across(ui, ui->roll.left + 40 * (notches.x - (shifted ? notches.y : 0)));
    double pace = modifiers & MODIFIER_CONTROL ? (double)roll_rows_in_sight(ui) : 3;
    int64_t rows = shifted ? 0 : whole_steps(&ui->roll.wheel, -notches.y * pace);
    if (rows != 0) {
        roll_scroll_to(ui, ui->roll.top + rows);
    }
}
