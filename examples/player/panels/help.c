/* The overlay that lists every key: the game's, the player's, and what the mouse does. */
#include "internal.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define LINE_HEIGHT 21.0F
#define COLUMN_WIDTH 370.0F
#define HEADING_HEIGHT 52.0F
#define MARGIN 24.0F

typedef struct help_line {
    const char *group; /* equal groups are adjacent */
    const char *keys, *action;
} help_line;

static const help_line fixed[] = {
    {"Mouse", "Click a frame", "Go there"},
    {"Mouse", "Drag frames", "Select; Shift+click extends"},
    {"Mouse", "Right-click a frame", "Add or remove a marker"},
    {"Mouse", "Drag cells", "Paint; the right button erases"},
    {"Mouse", "Click a heading", "Press through the selection"},
    {"Mouse", "Right-click a heading", "Hold, autofire, let go"},
    {"Mouse", "Drag a number", "Sideways changes, down copies"},
    {"Mouse", "Click a number twice", "Type it"},
    {"Mouse", "Ctrl+wheel", "Nudge a number; Shift for tens"},
    {"Mouse", "Shift+wheel", "Scroll the columns"},
    {"Mouse", "Click a value", "Pin it, in the inspector"},
    {"Gamepad", "LB,RB", "Hold to rewind, or to hurry"},
    {"Gamepad", "Start", "Pause, unless the game uses it"},
};

/* The lines are the game's click, its bindings, the player's commands, and the fixed ones. */
static size_t entry_of(const panels *ui, size_t index) {
    const game *played = ui->session->game;
    index -= played->pointer.click != NULL;
    if (index < played->binding_count) {
        return BOUND_COMMAND_COUNT + index;
    }
    index -= played->binding_count;
    return index < BOUND_COMMAND_COUNT ? index : NO_ENTRY;
}

/* Returns false past the last. */
static bool find_line(const panels *ui, size_t index, help_line *out) {
    const keymap *map = &ui->session->keys;
    size_t entry = entry_of(ui, index), listed = map->count + (map->game->pointer.click != NULL);
    if (entry != NO_ENTRY) {
        *out = (help_line){keymap_binding(map, entry) ? "Game" : command_infos[entry].group,
                           map->lists[entry].text, keymap_action(map, entry)};
    } else if (index < listed) {
        *out = (help_line){"Game", "Click", "On the game's picture"};
    } else if (index - listed < TAS_COUNT(fixed)) {
        *out = fixed[index - listed];
    }
    return index < listed + TAS_COUNT(fixed);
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

/* Keys after the first are left out if they do not fit. */
static void draw_key_caps(canvas *pen, rect room, const char *keys, color fill) {
    text_style style = label_style(THEME_SMALL, fill == THEME_BORDER ? THEME_TEXT : THEME_INK,
                                   FACE_REGULAR, ALIGN_CENTER);
    float start = room.x;
    for (key_text key; keymap_next_chord(&keys, &key);) {
        float width = fmaxf(ceilf(canvas_text_size(pen, style, key.text).x) + 12, 20);
        if (width > room.width && room.x > start) {
            return;
        }
        rect cap = area_inset(area_cut_left(&room, width), 0, 2);
        canvas_rect(pen, cap, 4, fill);
        label_draw(pen, area_center(cap), style, cap.width - 4, key.text);
        area_cut_left(&room, 4);
    }
}

/* Is told where each line goes. */
typedef struct line_visitor {
    void (*visit)(const panels *ui, void *user, size_t index, rect row, bool first);
    void *user;
} line_visitor;

static void draw_line(const panels *ui, void *pen, size_t index, rect row, bool first) {
    help_line line = {0};
    find_line(ui, index, &line);
    if (first) {
        canvas_text(pen, (vec2){row.x, row.y - 6 - LINE_HEIGHT / 2},
                    label_style(THEME_BODY, THEME_ACCENT, FACE_BOLD, ALIGN_LEFT), line.group);
        canvas_rect(pen, (rect){row.x, row.y - 4, row.width, 1}, 0, THEME_BORDER);
    }
    size_t entry = entry_of(ui, index);
    bool waiting = entry != NO_ENTRY && entry == ui->rebinding;
    const game_binding *binding =
        entry != NO_ENTRY ? keymap_binding(&ui->session->keys, entry) : NULL;
    key_text buttons;
    if (binding && binding->buttons && !line.keys[0]) {
        snprintf(buttons.text, sizeof buttons.text, "Gamepad %s", binding->buttons);
        line.keys = buttons.text;
    }
    if (entry != NO_ENTRY && area_holds(row, ui->pointer)) {
        canvas_rect(pen, row, 4, THEME_GRID);
    }
    rect keys = area_cut_left(&row, floorf(row.width * 0.42F));
    area_cut_right(&keys, 6);
    draw_key_caps(pen, keys, waiting ? "Press a key" : line.keys,
                  waiting ? THEME_ACCENT : THEME_BORDER);
    label_draw(pen, area_left(row, 0), label_style(12, THEME_MUTED, FACE_REGULAR, ALIGN_LEFT),
               row.width, line.action);
}

static size_t column_count(const panels *ui) {
    return (size_t)length_between((ui->layout.window.width - 2 * MARGIN) / COLUMN_WIDTH, 1, 3);
}

/* Puts each group under the shortest column. The visitor may be null. Returns the height. */
static float flow_groups(const panels *ui, const line_visitor *visitor, rect area) {
    float heights[3] = {0};
    size_t across = column_count(ui);
    float pitch = floorf((area.width + MARGIN) / (float)across);
    for (size_t first = 0, count = 0; (count = group_size(ui, first)) > 0; first += count) {
        size_t shortest = 0;
        for (size_t i = 1; i < across; i++) {
            shortest = heights[i] < heights[shortest] ? i : shortest;
        }
        rect row = {area.x + (float)shortest * pitch, area.y + heights[shortest] + 6,
                    pitch - MARGIN, LINE_HEIGHT};
        for (size_t i = 0; visitor && i < count; i++) {
            row.y += LINE_HEIGHT;
            visitor->visit(ui, visitor->user, first + i, row, i == 0);
        }
        heights[shortest] += (float)(count + 2) * LINE_HEIGHT;
    }
    return fmaxf(heights[0], fmaxf(heights[1], heights[2]));
}

static rect card_area(const panels *ui) {
    rect room = area_inset(ui->layout.window, 16, 16);
    area_cut_bottom(&room, ui->layout.status.height - 12);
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

static rect list_area(const panels *ui) {
    rect card = card_area(ui);
    area_cut_top(&card, HEADING_HEIGHT);
    area_cut_bottom(&card, 8);
    return area_inset(card, MARGIN, 0);
}

static void visit_lines(const panels *ui, line_visitor visitor) {
    rect list = list_area(ui);
    list.y -= ui->help_scroll;
    flow_groups(ui, &visitor, list);
}

typedef struct placed_entry {
    size_t entry;
    rect row;
} placed_entry;

static void find_row(const panels *ui, void *user, size_t index, rect row, bool first) {
    (void)first;
    placed_entry *wanted = user;
    if (entry_of(ui, index) == wanted->entry) {
        wanted->row = row;
    }
}

rect help_row(const panels *ui, size_t entry) {
    placed_entry wanted = {entry, {0, 0, 0, 0}};
    visit_lines(ui, (line_visitor){find_row, &wanted});
    return wanted.row;
}

/* A line waits for a new key, or with the right button, gets its first ones back. */
void help_press(panels *ui, pointer_button button) {
    const keymap *map = &ui->session->keys;
    size_t entry = 0;
    while (entry < map->count && !area_holds(help_row(ui, entry), ui->pointer)) {
        entry++;
    }
    ui->rebinding = NO_ENTRY;
    if (entry == map->count || !area_holds(list_area(ui), ui->pointer) || !ui->host.rebind) {
        ui->helping = false;
    } else if (button == POINTER_PRIMARY) {
        ui->rebinding = entry;
    } else {
        ui->host.rebind(ui->host.user, entry, keymap_default(map, entry));
    }
}

void help_draw(const panels *ui, canvas *pen) {
    if (!ui->helping) {
        return;
    }
    /* The message stays in sight, to tell of a key that was taken from something else. */
    rect card = card_area(ui), veiled = ui->layout.window;
    area_cut_bottom(&veiled, ui->layout.status.height);
    canvas_rect(pen, veiled, 0, THEME_VEIL);
    card_draw(pen, card, THEME_PANEL);
    rect heading = area_cut_top(&card, HEADING_HEIGHT);
    canvas_text(pen, area_left(heading, MARGIN),
                label_style(THEME_HEADING, THEME_TEXT, FACE_BOLD, ALIGN_LEFT), "Controls");
    canvas_text(pen, area_right(heading, MARGIN),
                label_style(12, THEME_FAINT, FACE_REGULAR, ALIGN_RIGHT),
                "Click a line to change its key, or right-click to reset it. Escape closes this");
    canvas_push_clip(pen, list_area(ui));
    visit_lines(ui, (line_visitor){draw_line, pen});
    canvas_pop(pen);
    scroll_bar_draw(bar_of(ui), pen, false);
}
