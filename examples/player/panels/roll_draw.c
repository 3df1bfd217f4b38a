/* Draws the piano roll. Only the rows and columns in sight cost anything. */
#include "internal.h"

#include <stdio.h>

color roll_mark_color(uint32_t marks) {
    if (marks & TAS_MARK_ENDED) {
        return THEME_ENDED;
    }
    if (marks & TAS_MARK_STALE) {
        return THEME_STALE;
    }
    if (marks & TAS_MARK_LAG) {
        return THEME_LAG;
    }
    return marks & TAS_MARK_CACHED ? THEME_CACHED : THEME_PLAYED;
}

static size_t first_column(const panels *ui) {
    return columns_find(&ui->columns, ui->roll.left);
}

static bool column_shows(const panels *ui, size_t index) {
    return index < ui->columns.count &&
           ui->columns.items[index].left < ui->roll.left + ui->layout.cells.width;
}

static color column_color(const column *of) {
    return of->binding && of->binding->gamepad % 2 ? THEME_SECOND_PAD : THEME_ACCENT;
}

static void draw_rule(canvas *pen, rect across, float y, color ink) {
    canvas_rect(pen, (rect){across.x, y, across.width, 1}, 0, ink);
}

static void draw_heading(const panels *ui, canvas *pen) {
    rect heading = ui->layout.heading;
    rect cells = {ui->layout.cells.x, heading.y, ui->layout.cells.width, heading.height};
    text_style style = label_style(THEME_SMALL, THEME_MUTED, FACE_MONO, ALIGN_RIGHT);
    canvas_rect(pen, heading, 0, THEME_RAISED);
    canvas_text(pen, area_left(cells, -16), style, "Frame");
    canvas_push_clip(pen, cells);
    rect note = roll_note(ui, 0);
    if (note.width > 56) {
        style.align = ALIGN_LEFT;
        canvas_text(pen, area_left(cells, note.x - cells.x + 8), style, "Note");
    }
    const void *input = edit_input(ui, roll_playhead(ui));
    for (size_t i = first_column(ui); column_shows(ui, i); i++) {
        const column *of = &ui->columns.items[i];
        color ink = cell_read(of, input).u64 ? column_color(of) : THEME_TEXT;
        latch_kind latched = ui->session->latches.items[i].kind;
        if (latched != LATCH_NONE) {
            rect across = {roll_cell(ui, 0, i).x + 1, heading.y, of->width, heading.height};
            canvas_rect(pen, area_inset(across, 1, 3), 3,
                        latched == LATCH_HOLD ? THEME_HELD : THEME_FIRING);
            ink = THEME_INK;
        }
        vec2 at = {area_center(roll_cell(ui, 0, i)).x, area_center(heading).y};
        canvas_text(pen, at, label_style(THEME_SMALL, ink, FACE_MONO, ALIGN_CENTER), of->label);
    }
    canvas_pop(pen);
}

static void draw_row(const panels *ui, canvas *pen, tas_frame frame) {
    uint32_t marks = tas_timeline_marks(ui->session->timeline, frame);
    rect row = roll_row(ui, frame);
    bool exists = !(marks & TAS_MARK_PAST_END);
    if (exists) {
        color tint = roll_mark_color(marks);
        float strength = tint == THEME_LAG || tint == THEME_ENDED ? 0.2F : 0.11F;
        canvas_rect(pen, row, 0, color_mix(THEME_PANEL, tint, strength));
        canvas_rect(pen, (rect){row.x, row.y, 3, row.height}, 0, tint);
    }
    draw_rule(pen, row, row.y, frame % 10 == 0 ? THEME_HOVER : THEME_GRID);
    frame_range selection = ui->roll.selection;
    if (frame >= selection.first && frame < selection.first + selection.count) {
        canvas_rect(pen, row, 0, THEME_SELECTION);
    }
    vec2 pointer = pointer_hovering(ui);
    if (area_holds(ui->layout.rows, pointer) && area_holds(row, pointer)) {
        canvas_rect(pen, row, 0, THEME_GRID);
    }

    rect number = area_cut_left(&row, ui->layout.numbers.width);
    color ink = !exists ? THEME_DISABLED : frame % 10 == 0 ? THEME_TEXT : THEME_MUTED;
    if (marks & TAS_MARK_MARKER) {
        ink = THEME_MARKER;
        icon_draw(pen, ICON_FLAG, area_right(number, 8), 0.7F, ink);
    } else if (frame == roll_playhead(ui)) {
        ink = THEME_PLAYHEAD;
    }
    canvas_text(pen, area_right(number, 16), label_style(THEME_SMALL, ink, FACE_MONO, ALIGN_RIGHT),
                label_count(frame).text);
}

static void draw_cells(const panels *ui, canvas *pen, tas_frame frame) {
    bool clicked = edit_click(ui, frame, NULL);
    const void *input = edit_input(ui, frame);
    for (size_t i = first_column(ui); column_shows(ui, i); i++) {
        const column *of = &ui->columns.items[i];
        cell value = cell_read(of, input);
        if (value.u64 == 0 && !(clicked && columns_is_position(&ui->columns, i))) {
            continue;
        }
        rect area = roll_cell(ui, frame, i);
        area = (rect){area.x + 2, area.y + 2, area.width - 3, area.height - 3};
        text_style style = label_style(THEME_SMALL, THEME_INK, FACE_MONO, ALIGN_CENTER);
        if (of->kind == TAS_BOOL) {
            canvas_rect(pen, area, 3, column_color(of));
            canvas_text(pen, area_center(area), style, of->label);
        } else {
            style.color = THEME_TEXT;
            canvas_rect(pen, area, 3, color_fade(column_color(of), 0.22F));
            label_draw(pen, area_center(area), style, area.width, cell_text(of, value).text);
        }
    }
    const char *note = tas_movie_marker(ui->session->movie, frame);
    if (note) {
        rect area = roll_note(ui, frame);
        label_draw(pen, area_left(area, 8),
                   label_style(THEME_SMALL, THEME_MARKER, FACE_REGULAR, ALIGN_LEFT),
                   area.width - 10, note);
    }
}

static void draw_grid(const panels *ui, canvas *pen) {
    rect cells = ui->layout.cells;
    canvas_rect(pen, (rect){cells.x, cells.y, 1, cells.height}, 0, THEME_HOVER);
    for (size_t i = first_column(ui); column_shows(ui, i); i++) {
        rect area = roll_cell(ui, 0, i);
        canvas_rect(pen, (rect){area.x + area.width, cells.y, 1, cells.height}, 0, THEME_GRID);
    }
    vec2 pointer = pointer_hovering(ui);
    size_t index = roll_column_at(ui, pointer);
    if (area_holds(cells, pointer) && index != NO_COLUMN && !session_locked(ui->session)) {
        rect area = roll_cell(ui, roll_frame_at(ui, pointer), index);
        canvas_rect(pen, (rect){area.x + 1, area.y + 1, area.width - 1, area.height - 1}, 3,
                    THEME_HOVER);
    }
}

static void draw_playhead(const panels *ui, canvas *pen) {
    const session *shown = ui->session;
    color ink = session_locked(shown) ? THEME_LOCKED
                : shown->recording    ? THEME_RECORDING
                                      : THEME_PLAYHEAD;
    rect row = roll_row(ui, roll_playhead(ui));
    row.height += 1;
    canvas_rect(pen, row, 3, color_fade(ink, 0.12F));
    canvas_rect_outline(pen, area_inset(row, 0.5F, 0.5F), 3, 1, ink);
    icon_draw(pen, ICON_PLAY, area_left(row, 9), 0.7F, ink);

    rect button = roll_follow_button(ui);
    if (button.width > 0) {
        bool hovered = area_holds(button, pointer_hovering(ui));
        card_draw(pen, button, hovered ? THEME_BORDER : THEME_RAISED);
        icon_draw(pen, roll_playhead(ui) < ui->roll.top ? ICON_UP : ICON_DOWN,
                  area_left(button, 15), 0.8F, THEME_TEXT);
        canvas_text(pen, area_left(button, 28),
                    label_style(THEME_SMALL, THEME_TEXT, FACE_REGULAR, ALIGN_LEFT), "Playhead");
    }
}

static void draw_legend(const panels *ui, canvas *pen) {
    static const struct {
        const char *name;
        color tint;
    } entries[] = {
        {"cached", THEME_CACHED}, {"played", THEME_PLAYED}, {"stale", THEME_STALE},
        {"lag", THEME_LAG},       {"ended", THEME_ENDED},
    };
    rect legend = ui->layout.legend;
    text_style style = label_style(THEME_SMALL, THEME_MUTED, FACE_REGULAR, ALIGN_LEFT);
    vec2 at = area_left(legend, THEME_GAP);
    draw_rule(pen, legend, legend.y, THEME_BORDER);
    if (session_locked(ui->session)) {
        style.color = THEME_LOCKED;
        icon_draw(pen, ICON_LOCK, (vec2){at.x + 4, at.y}, 0.8F, THEME_LOCKED);
        canvas_text(pen, (vec2){at.x + 16, at.y}, style, "The game has taken the timeline");
        return;
    }
    for (size_t i = 0; i < TAS_COUNT(entries); i++) {
        canvas_rect(pen, (rect){at.x, at.y - 4, 8, 8}, 2, entries[i].tint);
        at.x += canvas_text(pen, (vec2){at.x + 12, at.y}, style, entries[i].name).x + 23;
    }
    char text[48];
    snprintf(text, sizeof text, "%s selected", label_count(ui->roll.selection.count).text);
    style = label_style(THEME_SMALL, THEME_ACCENT, FACE_REGULAR, ALIGN_RIGHT);
    vec2 end = area_right(legend, THEME_GAP);
    if (ui->roll.selection.count > 0 && canvas_text_size(pen, style, text).x <= end.x - at.x) {
        canvas_text(pen, end, style, text);
    }
}

void roll_draw(const panels *ui, canvas *pen) {
    const window_layout *layout = &ui->layout;
    bool locked = session_locked(ui->session);
    tas_frame last = ui->roll.top + roll_rows_in_sight(ui);
    canvas_rect(pen, layout->roll, THEME_CORNER, THEME_PANEL);
    draw_rule(pen, layout->toolbar, layout->toolbar.y, THEME_BORDER);
    draw_heading(ui, pen);
    canvas_push_clip(pen, layout->rows);
    for (tas_frame frame = ui->roll.top; frame <= last; frame++) {
        draw_row(ui, pen, frame);
    }
    canvas_push_clip(pen, layout->cells);
    draw_grid(ui, pen);
    for (tas_frame frame = ui->roll.top; frame <= last; frame++) {
        draw_cells(ui, pen, frame);
    }
    canvas_pop(pen);
    if (locked) {
        canvas_rect(pen, layout->rows, 0,
                    color_fade(color_mix(THEME_WINDOW, THEME_LOCKED, 0.2F), 0.45F));
    }
    draw_playhead(ui, pen);
    canvas_pop(pen);

    vec2 pointer = pointer_hovering(ui);
    scroll_bar_draw(roll_row_bar(ui), pen,
                    ui->drag.kind == DRAG_ROW_BAR || area_holds(layout->row_track, pointer));
    scroll_bar_draw(roll_column_bar(ui), pen,
                    ui->drag.kind == DRAG_COLUMN_BAR || area_holds(layout->column_track, pointer));
    draw_legend(ui, pen);
    canvas_rect_outline(pen, layout->roll, THEME_CORNER, 1, locked ? THEME_LOCKED : THEME_BORDER);
}
