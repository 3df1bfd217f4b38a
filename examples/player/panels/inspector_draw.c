#include "icons.h"
#include "inspector.h"
#include "theme.h"

#include <math.h>
#include <stdio.h>

static void draw_heading(const inspector *view, canvas *pen, vec2 pointer) {
    vec2 at = area_left(view->heading, THEME_GAP);
    at.x +=
        canvas_text(pen, at, label_style(THEME_BODY, THEME_TEXT, FACE_BOLD, ALIGN_LEFT), "State").x;
    at.x += 10;
    if (view->now) {
        char text[96];
        snprintf(text, sizeof text, "frame %s%s", label_count(view->frame).text,
                 view->cut_short ? ", first values only" : "");
        label_draw(pen, at, label_style(THEME_SMALL, THEME_FAINT, FACE_REGULAR, ALIGN_LEFT),
                   view->filter.x - at.x - 6, text);
    }
    color fill = view->only_changes ? color_fade(THEME_CHANGED, 0.18F) : THEME_RAISED;
    color ink = view->only_changes ? THEME_CHANGED : THEME_MUTED;
    canvas_rect(pen, view->filter, 6, fill);
    if (area_holds(view->filter, pointer)) {
        canvas_rect(pen, view->filter, 6, THEME_HOVER);
    }
    canvas_text(pen, area_center(view->filter),
                label_style(THEME_SMALL, ink, FACE_REGULAR, ALIGN_CENTER), "Changes only");
    canvas_rect(pen,
                (rect){view->area.x, view->heading.y + view->heading.height, view->area.width, 1},
                0, THEME_BORDER);
}

static void draw_block(const inspector_line *line, canvas *pen, rect row) {
    icon_draw(pen, line->folded ? ICON_RIGHT : ICON_DOWN, area_left(row, 15), 0.7F, THEME_MUTED);
    label_draw(pen, area_left(row, 26),
               label_style(THEME_SMALL, THEME_ACCENT, FACE_BOLD, ALIGN_LEFT), row.width - 30,
               line->name);
}

static void draw_value(const inspector_line *line, canvas *pen, rect row) {
    if (line->changed) {
        canvas_rect(pen, row, 0, color_fade(THEME_CHANGED, 0.09F));
        canvas_rect(pen, (rect){row.x, row.y, 2, row.height}, 0, THEME_CHANGED);
    }
    text_style style = label_style(THEME_SMALL, THEME_MUTED, FACE_MONO, ALIGN_LEFT);
    float room = row.width - 30;
    float wanted = (float)label_letters(line->value) * THEME_LETTER;
    room -= label_draw(pen, area_left(row, 26), style, fmaxf(room * 0.4F, room - wanted - 10),
                       line->name) +
            10;
    style.align = ALIGN_RIGHT;
    style.color = line->changed ? THEME_CHANGED : THEME_TEXT;
    float taken = label_draw(pen, area_right(row, 4), style, room, line->value);
    if (line->changed && (float)(label_letters(line->before) + 3) * THEME_LETTER < room - taken) {
        style.color = THEME_FAINT;
        canvas_textf(pen, area_right(row, taken + 10), style, "%s →", line->before);
    }
}

void inspector_draw(const inspector *view, canvas *pen, vec2 pointer) {
    if (!view->open) {
        return;
    }
    canvas_rect(pen, view->area, THEME_CORNER, THEME_PANEL);
    draw_heading(view, pen, pointer);
    text_style note = label_style(THEME_BODY, THEME_FAINT, FACE_REGULAR, ALIGN_CENTER);
    if (view->error[0]) {
        note.color = THEME_ERROR;
        note.wrap_width = view->list.width - 2 * THEME_GAP;
        canvas_text(pen, (vec2){area_center(view->area).x, view->list.y + 24}, note, view->error);
    } else if (view->line_count == 0) {
        canvas_text(pen, area_center(view->list), note,
                    view->only_changes ? "Nothing changed" : "No values");
    }
    rect rest = view->list;
    for (size_t i = 0; i < view->line_count && !view->error[0]; i++) {
        rect row = area_cut_top(&rest, THEME_ROW);
        if (area_holds(row, pointer)) {
            canvas_rect(pen, row, 0, THEME_GRID);
        }
        if (view->lines[i].is_block) {
            draw_block(&view->lines[i], pen, row);
        } else {
            draw_value(&view->lines[i], pen, row);
        }
    }
    scroll_bar_draw(inspector_scroll_bar(view), pen, area_holds(view->track, pointer));
    canvas_rect_outline(pen, view->area, THEME_CORNER, 1, THEME_BORDER);
}
