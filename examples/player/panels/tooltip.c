/* Names what the pointer rests on. */
#include "internal.h"

#include <math.h>
#include <stdio.h>

#define DELAY_SECONDS 0.35
#define ROW_DELAY_SECONDS 1.0 /* longer, since the tip hides other rows */

typedef struct tip {
    rect about;
    const char *text; /* null for no tip */
    const char *aside;
    char room[KEYMAP_TEXT_SIZE + 64];
} tip;

static void describe_column(const panels *ui, vec2 at, tip *out) {
    size_t index = roll_column_at(ui, at);
    if (index != NO_COLUMN) {
        const game_binding *binding = ui->columns.items[index].binding;
        out->about = (rect){area_center(roll_cell(ui, 0, index)).x, ui->layout.heading.y, 0,
                            ui->layout.heading.height};
        out->text = tas_movie_control(ui->session->movie, index)->name;
        const keymap *keys = &ui->session->keys;
        snprintf(
            out->room, sizeof out->room, "%s%s",
            binding
                ? keys->lists[BOUND_COMMAND_COUNT + (size_t)(binding - keys->game->bindings)].text
                : "",
            columns_is_button(&ui->columns, index) ? "   right-click to hold or autofire" : "");
        out->aside = out->room;
    }
}

static void describe_tab(const panels *ui, vec2 at, tip *out) {
    size_t index = branches_tab_at(ui, at);
    if (index != SIZE_MAX) {
        out->about = branches_tab(ui, index);
        out->text = branches_name(ui, index);
        out->aside = branches_is_current(ui, index)       ? "click to rename"
                     : branches_removes(ui, index, at)    ? "click to remove"
                     : session_slot_named(out->text) >= 0 ? "click to load"
                                                          : "click to switch";
    }
}

static void describe_row(const panels *ui, vec2 at, tip *out) {
    tas_frame frame = roll_frame_at(ui, at);
    size_t index = roll_column_at(ui, at);
    const char *note = tas_movie_marker(ui->session->movie, frame);
    out->about = (rect){at.x, roll_row(ui, frame).y, 0, THEME_ROW};
    if (index == NO_COLUMN && note) {
        out->text = note[0] ? note : "Marker";
        out->aside = "right-click to remove";
    } else if (columns_is_position(&ui->columns, index) && edit_click(ui, frame, NULL)) {
        out->text = "Drag sideways, or turn the wheel";
    } else if (index != NO_COLUMN && ui->columns.items[index].kind != TAS_BOOL &&
               !columns_is_position(&ui->columns, index)) {
        out->text = "Drag sideways, or click twice to type";
    }
}

static void describe(const panels *ui, vec2 at, tip *out) {
    const window_layout *layout = &ui->layout;
    button_id button = buttons_at(ui, at);
    const inspector_line *line = inspector_line_at(&ui->inspector, at);
    if (area_holds(layout->scrubber, at)) {
        tas_frame frame = scrubber_frame_at(ui, at);
        snprintf(out->room, sizeof out->room, "frame %s", label_count(frame).text);
        out->about = (rect){at.x, layout->scrubber.y, 0, layout->scrubber.height};
        out->text = out->room;
        out->aside = tas_movie_marker(ui->session->movie, frame);
    } else if (ui->resting < DELAY_SECONDS) {
        return;
    } else if (button != BUTTON_COUNT) {
        out->about = layout->buttons[button];
        out->text = buttons_tip(ui, button);
        snprintf(out->room, sizeof out->room, "%s",
                 keymap_first(&ui->session->keys, buttons_command(button)).text);
        out->aside = out->room;
    } else if (area_holds(layout->meter, at)) {
        out->about = layout->meter;
        out->text = "Click to see where the bytes go";
    } else if (area_holds(layout->clock, at)) {
        out->about = layout->clock;
        out->text = "Click to go to a frame";
    } else if (area_holds(layout->heading, at)) {
        describe_column(ui, at, out);
    } else if (area_holds(layout->tabs, at)) {
        describe_tab(ui, at, out);
    } else if (area_holds(layout->rows, at) && ui->resting >= ROW_DELAY_SECONDS &&
               ui->session->paused && !session_locked(ui->session)) {
        describe_row(ui, at, out);
    } else if (line &&
               (float)(label_letters(line->name) + label_letters(line->value) + 6) * THEME_LETTER >
                   ui->inspector.list.width) {
        out->about = (rect){at.x, at.y - THEME_ROW / 2, 0, THEME_ROW};
        out->text = line->name;
        out->aside = line->value;
    }
}

void tooltip_draw(const panels *ui, canvas *pen) {
    tip shown = {.text = NULL};
    describe(ui, pointer_hovering(ui), &shown);
    if (!shown.text) {
        return;
    }
    char text[INSPECTOR_TEXT_SIZE];
    char aside[INSPECTOR_TEXT_SIZE];
    label_copy(text, sizeof text, shown.text);
    label_copy(aside, sizeof aside, shown.aside ? shown.aside : "");
    text_style style = label_style(12, THEME_TEXT, FACE_REGULAR, ALIGN_LEFT);
    rect room = area_inset(ui->layout.window, 6, 6);
    float text_width = fminf(canvas_text_size(pen, style, text).x, 360);
    float aside_width = aside[0] ? fminf(canvas_text_size(pen, style, aside).x, 380) + 10 : 0;
    rect box = {0, shown.about.y + shown.about.height + 6, ceilf(text_width + aside_width) + 20,
                26};
    box.x = floorf(length_between(area_center(shown.about).x - box.width / 2, room.x,
                                  room.x + room.width - box.width));
    if (box.y > ui->layout.transport.y) {
        box.y = shown.about.y - box.height - 6;
    }
    card_draw(pen, box, THEME_BORDER);
    label_draw(pen, area_left(box, 10), style, text_width + 1, text);
    style.color = THEME_MUTED;
    label_draw(pen, area_left(box, text_width + 20), style, aside_width - 9, aside);
}
