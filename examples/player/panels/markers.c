/* The list of markers. The one that the playhead last passed is picked out. */
#include "internal.h"

#include <math.h>

static rect list_area(const panels *ui) {
    rect area = ui->layout.drawer;
    area_cut_top(&area, DRAWER_HEADING);
    area = area_inset(area, 1, 4);
    area_cut_right(&area, THEME_BAR);
    return area;
}

static int64_t rows_in_sight(const panels *ui) {
    return (int64_t)fmaxf(list_area(ui).height / THEME_ROW, 1);
}

static int64_t last_top(const panels *ui) {
    return index_between((int64_t)edit_movie_info(ui).marker_count - rows_in_sight(ui), 0,
                         INT64_MAX);
}

static size_t markers_passed(const panels *ui) {
    return session_markers_before(ui->session, roll_playhead(ui) + 1);
}

rect markers_row(const panels *ui, size_t index) {
    rect list = list_area(ui);
    return (rect){list.x, list.y + (float)((int64_t)index - ui->markers.top) * THEME_ROW,
                  list.width, THEME_ROW};
}

scroll_bar markers_bar(const panels *ui) {
    rect list = list_area(ui);
    return (scroll_bar){{list.x + list.width, list.y, THEME_BAR, list.height},
                        (double)ui->markers.top,
                        (double)rows_in_sight(ui),
                        (double)last_top(ui)};
}

void markers_scroll_to(panels *ui, int64_t top) {
    ui->markers.top = index_between(top, 0, last_top(ui));
}

void markers_press(panels *ui, pointer_button button) {
    rect list = list_area(ui);
    int64_t row = (int64_t)((ui->pointer.y - list.y) / THEME_ROW);
    if (!area_holds(list, ui->pointer) || row >= rows_in_sight(ui)) {
        return;
    }
    tas_frame frame = tas_movie_marker_frame(ui->session->movie, (size_t)(ui->markers.top + row));
    if (frame == TAS_NO_FRAME) {
        return;
    }
    if (button == POINTER_SECONDARY) {
        entry_begin_note(ui, frame);
    } else if (edit_begin(ui)) {
        session_seek(ui->session, frame);
        roll_follow(ui);
    }
}

void markers_update(panels *ui) {
    if (ui->drawer != DRAWER_MARKERS) {
        return;
    }
    marker_list *view = &ui->markers;
    size_t passed = markers_passed(ui);
    if (passed != view->seen_passed) {
        view->seen_passed = passed;
        view->top =
            index_between(view->top, (int64_t)passed + 1 - rows_in_sight(ui), (int64_t)passed - 1);
    }
    markers_scroll_to(ui, view->top);
}

static void draw_marker(const panels *ui, canvas *pen, size_t index) {
    tas_frame frame = tas_movie_marker_frame(ui->session->movie, index);
    const char *note = tas_movie_marker(ui->session->movie, frame);
    rect row = markers_row(ui, index);
    if (index + 1 == markers_passed(ui)) {
        canvas_rect(pen, row, 0, color_fade(THEME_MARKER, 0.12F));
        canvas_rect(pen, (rect){row.x, row.y, 2, row.height}, 0, THEME_MARKER);
    }
    if (area_holds(row, pointer_hovering(ui))) {
        canvas_rect(pen, row, 0, THEME_GRID);
    }
    text_style style = label_style(THEME_SMALL, THEME_MARKER, FACE_MONO, ALIGN_RIGHT);
    canvas_text(pen, area_right(area_cut_left(&row, ui->layout.numbers.width), 16), style,
                label_count(frame).text);
    style.color = THEME_FAINT;
    double seconds = (double)frame / game_frame_rate(ui->session->game);
    canvas_text(pen, area_right(area_cut_right(&row, 66), 4), style, label_time(seconds).text);
    label_draw(pen, area_left(row, 0),
               label_style(12, note[0] ? THEME_TEXT : THEME_FAINT, FACE_REGULAR, ALIGN_LEFT),
               row.width, note[0] ? note : "No note");
}

void markers_draw(const panels *ui, canvas *pen) {
    if (ui->drawer != DRAWER_MARKERS) {
        return;
    }
    int64_t count = (int64_t)edit_movie_info(ui).marker_count;
    rect heading = drawer_draw(pen, ui->layout.drawer, "Markers");
    text_style style = label_style(THEME_SMALL, THEME_FAINT, FACE_REGULAR, ALIGN_LEFT);
    canvas_text(pen, area_left(heading, 0), style, label_count(count).text);
    if (count == 0) {
        canvas_text(pen, area_center(list_area(ui)),
                    label_style(THEME_BODY, THEME_FAINT, FACE_REGULAR, ALIGN_CENTER),
                    "Right-click a frame's number to mark it");
    }
    for (int64_t i = ui->markers.top; i < count && i < ui->markers.top + rows_in_sight(ui); i++) {
        draw_marker(ui, pen, (size_t)i);
    }
    scroll_bar bar = markers_bar(ui);
    scroll_bar_draw(
        bar, pen, ui->drag.kind == DRAG_MARKER_BAR || area_holds(bar.track, pointer_hovering(ui)));
}
