/* The overlay that lists every key: the game's, the player's, and what the mouse does. */
#include "internal.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define LINE_HEIGHT 23.0F
#define COLUMN_WIDTH 370.0F
#define HEADING_HEIGHT 52.0F
#define MARGIN 24.0F

static const key_help mouse[] = {
    {"Mouse", "Click a frame", "Go there"},
    {"Mouse", "Drag frames", "Select; Shift+click extends"},
    {"Mouse", "Right-click a frame", "Add or remove a marker"},
    {"Mouse", "Drag cells", "Paint; the right button erases"},
    {"Mouse", "Click a heading", "Press through the selection"},
    {"Mouse", "Drag a number", "Sideways changes, down copies"},
    {"Mouse", "Ctrl+wheel", "Nudge a number; Shift for tens"},
    {"Mouse", "Shift+wheel", "Scroll the columns"},
};

typedef struct help_line {
    const char *group, *action;
    char keys[96];
} help_line;

/* Two spaces part one key from the next, as in the session's table. */
static void describe_binding(const game_binding *binding, help_line *out) {
    const char *names = binding->keys ? binding->keys : binding->buttons;
    *out = (help_line){.group = "Game",
                       .action = binding->action ? binding->action : binding->control};
    size_t length = binding->keys ? 0 : (size_t)snprintf(out->keys, sizeof out->keys, "Gamepad ");
    for (; names && *names && length + 3 < sizeof out->keys; names++) {
        out->keys[length++] = *names == ',' ? ' ' : *names;
        if (*names == ',') {
            out->keys[length++] = ' ';
        }
    }
}

/* Returns false past the last. */
static bool find_line(const panels *ui, size_t index, help_line *out) {
    static const key_help click = {"Game", "Click", "On the game's picture"};
    const game *played = ui->session->game;
    if (index < played->binding_count) {
        describe_binding(&played->bindings[index], out);
        return true;
    }
    index -= played->binding_count;
    const key_help *tables[] = {&click, session_keys, mouse};
    const size_t counts[] = {played->pointer.click != NULL, session_key_count, TAS_COUNT(mouse)};
    for (size_t i = 0; i < TAS_COUNT(tables); index -= counts[i++]) {
        if (index < counts[i]) {
            *out = (help_line){.group = tables[i][index].group, .action = tables[i][index].action};
            label_copy(out->keys, sizeof out->keys, tables[i][index].keys);
            return true;
        }
    }
    return false;
}

static size_t group_size(const panels *ui, size_t first) {
    help_line head;
    help_line line;
    size_t count = 0;
    if (find_line(ui, first, &head)) {
        while (find_line(ui, first + count, &line) && strcmp(line.group, head.group) == 0) {
            count++;
        }
    }
    return count;
}

static void draw_key_caps(canvas *pen, rect room, char *keys) {
    text_style style = label_style(THEME_SMALL, THEME_TEXT, FACE_REGULAR, ALIGN_CENTER);
    for (char *key = keys; key && *key && room.width >= 20;) {
        char *gap = strstr(key, "  ");
        if (gap) {
            *gap = '\0';
        }
        float width = fmaxf(ceilf(canvas_text_size(pen, style, key).x) + 12, 20);
        rect cap = area_inset(area_cut_left(&room, width), 0, 2);
        canvas_rect(pen, cap, 4, THEME_BORDER);
        label_draw(pen, area_center(cap), style, cap.width - 4, key);
        area_cut_left(&room, 4);
        key = gap ? gap + 2 : NULL;
    }
}

static void draw_group(const panels *ui, canvas *pen, size_t first, rect area) {
    help_line line;
    size_t count = group_size(ui, first);
    for (size_t i = 0; i < count && find_line(ui, first + i, &line); i++) {
        if (i == 0) {
            canvas_text(pen, area_left(area_cut_top(&area, LINE_HEIGHT), 0),
                        label_style(THEME_BODY, THEME_ACCENT, FACE_BOLD, ALIGN_LEFT), line.group);
            canvas_rect(pen, (rect){area.x, area.y + 2, area.width, 1}, 0, THEME_BORDER);
            area_cut_top(&area, 6);
        }
        rect row = area_cut_top(&area, LINE_HEIGHT);
        rect keys = area_cut_left(&row, floorf(row.width * 0.4F));
        area_cut_right(&keys, 6);
        draw_key_caps(pen, keys, line.keys);
        label_draw(pen, area_left(row, 0), label_style(12, THEME_MUTED, FACE_REGULAR, ALIGN_LEFT),
                   row.width, line.action);
    }
}

static size_t column_count(const panels *ui) {
    return (size_t)length_between((ui->layout.window.width - 2 * MARGIN) / COLUMN_WIDTH, 1, 3);
}

/* Puts each group under the shortest column, drawing it if there is a pen. Returns the height. */
static float flow_groups(const panels *ui, canvas *pen, rect area) {
    float heights[3] = {0};
    size_t across = column_count(ui);
    float pitch = floorf((area.width + MARGIN) / (float)across);
    for (size_t first = 0, count = 0; (count = group_size(ui, first)) > 0; first += count) {
        size_t shortest = 0;
        for (size_t i = 1; i < across; i++) {
            shortest = heights[i] < heights[shortest] ? i : shortest;
        }
        float height = (float)(count + 2) * LINE_HEIGHT;
        if (pen) {
            draw_group(ui, pen, first,
                       (rect){area.x + (float)shortest * pitch, area.y + heights[shortest],
                              pitch - MARGIN, height});
        }
        heights[shortest] += height;
    }
    return fmaxf(heights[0], fmaxf(heights[1], heights[2]));
}

static rect card_area(const panels *ui) {
    rect room = area_inset(ui->layout.window, 16, 16);
    float width = fminf(room.width, (float)column_count(ui) * (COLUMN_WIDTH + 20));
    float height = fminf(room.height, flow_groups(ui, NULL, room) + HEADING_HEIGHT + 8);
    return area_inset(room, floorf((room.width - width) / 2), floorf((room.height - height) / 2));
}

static scroll_bar bar_of(const panels *ui) {
    rect list = card_area(ui);
    area_cut_top(&list, HEADING_HEIGHT);
    area_cut_bottom(&list, 8);
    float hidden = fmaxf(flow_groups(ui, NULL, list) - list.height, 0);
    return (scroll_bar){area_cut_right(&list, THEME_BAR + 2), ui->help_scroll, list.height, hidden};
}

void help_scroll(panels *ui, float distance) {
    ui->help_scroll =
        length_between(roundf(ui->help_scroll + distance), 0, (float)bar_of(ui).last_position);
}

void help_draw(const panels *ui, canvas *pen) {
    if (!ui->helping) {
        return;
    }
    rect card = card_area(ui);
    canvas_rect(pen, ui->layout.window, 0, THEME_VEIL);
    card_draw(pen, card, THEME_PANEL);
    rect heading = area_cut_top(&card, HEADING_HEIGHT);
    scroll_bar bar = bar_of(ui);
    canvas_text(pen, area_left(heading, MARGIN),
                label_style(THEME_HEADING, THEME_TEXT, FACE_BOLD, ALIGN_LEFT), "Controls");
    canvas_text(pen, area_right(heading, MARGIN),
                label_style(12, THEME_FAINT, FACE_REGULAR, ALIGN_RIGHT),
                bar.last_position > 0 ? "Scroll for more. Escape or a click closes this"
                                      : "Escape or a click closes this");
    area_cut_bottom(&card, 8);
    rect list = area_inset(card, MARGIN, 0);
    canvas_push_clip(pen, list);
    list.y -= ui->help_scroll;
    flow_groups(ui, pen, list);
    canvas_pop(pen);
    scroll_bar_draw(bar, pen, false);
}
