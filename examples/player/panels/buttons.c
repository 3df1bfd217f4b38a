/* The toolbar's and the transport's buttons: what each shows, and what it does. */
#include "internal.h"

static const struct {
    icon picture;
    player_command command;
} kinds[BUTTON_COUNT] = {
    [BUTTON_UNDO] = {ICON_UNDO, COMMAND_UNDO},
    [BUTTON_REDO] = {ICON_REDO, COMMAND_REDO},
    [BUTTON_INSERT] = {ICON_INSERT, COMMAND_INSERT},
    [BUTTON_CLONE] = {ICON_CLONE, COMMAND_CLONE},
    [BUTTON_DELETE] = {ICON_DELETE, COMMAND_DELETE},
    [BUTTON_CLEAR] = {ICON_CLEAR, COMMAND_CLEAR},
    [BUTTON_SELECT_ALL] = {ICON_SELECT, COMMAND_SELECT_ALL},
    [BUTTON_CUT] = {ICON_CUT, COMMAND_CUT},
    [BUTTON_COPY] = {ICON_COPY, COMMAND_COPY},
    [BUTTON_PASTE] = {ICON_PASTE, COMMAND_PASTE},
    [BUTTON_MARKER] = {ICON_FLAG, COMMAND_MARKER},
    [BUTTON_PATTERN] = {ICON_PATTERN, COMMAND_PAINT_PATTERN},
    [BUTTON_RETURN] = {ICON_RETURN, COMMAND_RETURN_AFTER_EDIT},
    [BUTTON_START] = {ICON_START, COMMAND_START},
    [BUTTON_PREVIOUS_INPUT] = {ICON_PREVIOUS_INPUT, COMMAND_PREVIOUS_INPUT},
    [BUTTON_STEP_BACK] = {ICON_LEFT, COMMAND_STEP_BACK},
    [BUTTON_PLAY] = {ICON_PLAY, COMMAND_PAUSE},
    [BUTTON_STEP] = {ICON_RIGHT, COMMAND_STEP},
    [BUTTON_NEXT_INPUT] = {ICON_NEXT_INPUT, COMMAND_NEXT_INPUT},
    [BUTTON_END] = {ICON_END, COMMAND_END},
    [BUTTON_RECORD] = {ICON_RECORD, COMMAND_RECORD},
    [BUTTON_SLOWER] = {ICON_MINUS, COMMAND_SLOWER},
    [BUTTON_FASTER] = {ICON_PLUS, COMMAND_FASTER},
    [BUTTON_NEW_BRANCH] = {ICON_PLUS, COMMAND_NEW_BRANCH},
    [BUTTON_PREVIOUS_MARKER] = {ICON_UP, COMMAND_PREVIOUS_MARKER},
    [BUTTON_NEXT_MARKER] = {ICON_DOWN, COMMAND_NEXT_MARKER},
    [BUTTON_NEW] = {ICON_FILE, COMMAND_NEW},
    [BUTTON_OPEN] = {ICON_FOLDER, COMMAND_OPEN},
    [BUTTON_SAVE] = {ICON_SAVE, COMMAND_SAVE},
    [BUTTON_SAVE_AS] = {ICON_SAVE_AS, COMMAND_SAVE_AS},
    [BUTTON_MARKERS] = {ICON_FLAG, COMMAND_MARKERS},
    [BUTTON_INSPECTOR] = {ICON_LIST, COMMAND_INSPECTOR},
    [BUTTON_HELP] = {ICON_HELP, COMMAND_HELP},
};

button_id buttons_at(const panels *ui, vec2 at) {
    button_id which = BUTTON_UNDO;
    while (which < BUTTON_COUNT && !area_holds(ui->layout.buttons[which], at)) {
        which++;
    }
    return which;
}

const char *buttons_tip(const panels *ui, button_id which) {
    switch (which) {
    case BUTTON_PLAY:
        return ui->session->paused ? "Play" : "Pause";
    case BUTTON_RECORD:
        return ui->session->recording ? "Stop recording, and play the movie back"
                                      : "Record over the movie";
    case BUTTON_RETURN:
        return "After an edit in the past, return to where you were";
    case BUTTON_PATTERN:
        return "Paint a pattern. Right-click to type it";
    default:
        return command_infos[kinds[which].command].action;
    }
}

player_command buttons_command(button_id which) {
    return kinds[which].command;
}

static bool is_enabled(const panels *ui, button_id which) {
    if (which >= BUTTON_SAVE) {
        return true;
    }
    if (session_locked(ui->session)) {
        return false;
    }
    switch (which) {
    case BUTTON_UNDO:
        return edit_movie_info(ui).can_undo;
    case BUTTON_REDO:
        return edit_movie_info(ui).can_redo;
    case BUTTON_PASTE:
        return ui->clipboard_frames > 0;
    case BUTTON_SLOWER:
        return ui->session->speed > SESSION_SLOWEST;
    case BUTTON_FASTER:
        return ui->session->speed < SESSION_FASTEST;
    default:
        return true;
    }
}

static bool is_on(const panels *ui, button_id which) {
    return (which == BUTTON_RETURN && ui->session->returns_after_edit) ||
           (which == BUTTON_RECORD && ui->session->recording) ||
           (which == BUTTON_PATTERN && ui->paints_pattern) ||
           (which == BUTTON_MARKERS && ui->drawer == DRAWER_MARKERS) ||
           (which == BUTTON_INSPECTOR && ui->drawer == DRAWER_INSPECTOR);
}

static void draw_button(const panels *ui, canvas *pen, button_id which) {
    rect area = ui->layout.buttons[which];
    bool enabled = is_enabled(ui, which);
    bool hovered = enabled && area_holds(area, pointer_hovering(ui));
    color tint = which == BUTTON_RECORD ? THEME_RECORDING : THEME_ACCENT;
    color ink = hovered ? THEME_TEXT : THEME_MUTED;
    icon picture = kinds[which].picture;
    if (which == BUTTON_PLAY) {
        color fill = hovered ? THEME_PLAYHEAD : THEME_TEXT;
        canvas_circle(pen, area_center(area), area.width / 2, enabled ? fill : THEME_DISABLED);
        icon_draw(pen, ui->session->paused ? ICON_PLAY : ICON_PAUSE, area_center(area), 1,
                  THEME_INK);
        return;
    }
    if (enabled && is_on(ui, which)) {
        canvas_rect(pen, area, 6, color_fade(tint, 0.18F));
        ink = tint;
    }
    if (hovered) {
        canvas_rect(pen, area, 6, THEME_HOVER);
    }
    icon_draw(pen, picture, area_center(area), 1, enabled ? ink : THEME_DISABLED);
}

void buttons_draw(const panels *ui, canvas *pen) {
    for (button_id which = BUTTON_UNDO; which < BUTTON_COUNT; which++) {
        if (ui->layout.buttons[which].width > 0) {
            draw_button(ui, pen, which);
        }
    }
    static const button_id dividers[] = {BUTTON_INSERT, BUTTON_SELECT_ALL, BUTTON_MARKER,
                                         BUTTON_MARKERS};
    for (size_t i = 0; i < TAS_COUNT(dividers); i++) {
        rect after = ui->layout.buttons[dividers[i]];
        canvas_rect(pen, (rect){after.x - 6, after.y + 5, 1, after.height - 10}, 0, THEME_BORDER);
    }
}
