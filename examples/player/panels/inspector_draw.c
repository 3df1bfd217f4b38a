#include "icons.h"
#include "inspector.h"
#include "theme.h"

#include <math.h>
#include <stdio.h>

static void draw_search(const inspector *view, canvas *pen, vec2 pointer) {
    rect box = view->search_box;
    color ink = view->search[0] ? THEME_ACCENT : THEME_FAINT;
    canvas_rect(pen, box, 6, area_holds(box, pointer) ? THEME_BORDER : THEME_RAISED);
    icon_draw(pen, ICON_SEARCH, area_left(box, 15), 0.8F, ink);
    label_draw(pen, area_left(box, 28), label_style(12, ink, FACE_REGULAR, ALIGN_LEFT),
               box.width - 32, view->search[0] ? view->search : "Search");
}

static void draw_heading(const inspector *view, canvas *pen, vec2 pointer) {
    vec2 at = area_left(drawer_draw(pen, view->area, "State"), 0);
    if (view->now) {
        char text[96];
        snprintf(text, sizeof text, "at %s", label_count(view->frame).text);
        label_draw(pen, at, label_style(THEME_SMALL, THEME_FAINT, FACE_REGULAR, ALIGN_LEFT),
                   view->search_box.x - at.x - 2, text);
    }
    draw_search(view, pen, pointer);
    color fill = view->only_changes ? color_fade(THEME_CHANGED, 0.18F) : THEME_RAISED;
    color ink = view->only_changes ? THEME_CHANGED : THEME_MUTED;
    canvas_rect(pen, view->filter, 6, fill);
    if (area_holds(view->filter, pointer)) {
        canvas_rect(pen, view->filter, 6, THEME_HOVER);
    }
    canvas_text(pen, area_center(view->filter),
                label_style(THEME_SMALL, ink, FACE_REGULAR, ALIGN_CENTER), "Changes only");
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

static void draw_pins(const inspector *view, canvas *pen, vec2 pointer) {
    rect rest = view->pinned;
    for (size_t i = 0; i < view->pin_count; i++) {
        rect row = area_cut_top(&rest, THEME_ROW);
        inspector_line line = view->pins[i];
        char name[2 * INSPECTOR_TEXT_SIZE];
        snprintf(name, sizeof name, "%s %s", line.block, line.name);
        label_copy(line.name, sizeof line.name, name);
        draw_value(&line, pen, row);
        icon_draw(pen, area_holds(row, pointer) ? ICON_CLOSE : ICON_PIN, area_left(row, 15), 0.7F,
                  THEME_ACCENT);
    }
    if (view->pin_count > 0) {
        canvas_rect(pen, (rect){view->area.x, rest.y + 2, view->area.width, 1}, 0, THEME_BORDER);
    }
}

void inspector_draw(const inspector *view, canvas *pen, vec2 pointer) {
    if (!view->open) {
        return;
    }
    draw_heading(view, pen, pointer);
    draw_pins(view, pen, pointer);
    text_style note = label_style(THEME_BODY, THEME_FAINT, FACE_REGULAR, ALIGN_CENTER);
    if (view->error[0]) {
        note.color = THEME_ERROR;
        note.wrap_width = view->list.width - 2 * THEME_GAP;
        canvas_text(pen, (vec2){area_center(view->area).x, view->list.y + 24}, note, view->error);
    } else if (view->line_count == 0) {
        canvas_text(pen, area_center(view->list), note,
                    view->search[0]      ? "Nothing matches"
                    : view->only_changes ? "Nothing changed"
                                         : "No values");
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
            if (area_holds(row, pointer)) {
                icon_draw(pen, ICON_PIN, area_left(row, 15), 0.7F, THEME_FAINT);
            }
        }
    }
    scroll_bar_draw(inspector_scroll_bar(view), pen, area_holds(view->track, pointer));
    if (view->cut_short && view->top + (int64_t)view->line_count >= view->total) {
        rect strip = view->list;
        strip = area_cut_bottom(&strip, THEME_ROW);
        canvas_rect(pen, strip, 0, THEME_RAISED);
        canvas_text(pen, area_center(strip),
                    label_style(THEME_SMALL, THEME_MUTED, FACE_REGULAR, ALIGN_CENTER),
                    "Only the first 100,000 values are read");
    }
}
