/* The toolbar's and the transport's buttons: what each shows, and what it does. */
#include "internal.h"

typedef struct button_kind {
    icon picture;
    const char *tip, *key;
    panels_command command; /* unless buttons_press() knows better */
} button_kind;

static const button_kind kinds[BUTTON_COUNT] = {
    [BUTTON_UNDO] = {ICON_UNDO, "Undo", "Ctrl+Z", PANELS_UNDO},
    [BUTTON_REDO] = {ICON_REDO, "Redo", "Ctrl+Y", PANELS_REDO},
    [BUTTON_INSERT] = {ICON_INSERT, "Insert blank frames", "Insert", PANELS_INSERT},
    [BUTTON_CLONE] = {ICON_CLONE, "Clone frames", "Ctrl+D", PANELS_CLONE},
    [BUTTON_DELETE] = {ICON_DELETE, "Delete frames", "Delete", PANELS_DELETE},
    [BUTTON_CLEAR] = {ICON_CLEAR, "Clear inputs, and keep their frames", "Ctrl+Delete",
                      PANELS_CLEAR},
    [BUTTON_SELECT_ALL] = {ICON_SELECT, "Select all", "Ctrl+A", PANELS_SELECT_ALL},
    [BUTTON_CUT] = {ICON_CUT, "Cut inputs", "Ctrl+X", PANELS_CUT},
    [BUTTON_COPY] = {ICON_COPY, "Copy inputs", "Ctrl+C", PANELS_COPY},
    [BUTTON_PASTE] = {ICON_PASTE, "Paste over frames", "Ctrl+V", PANELS_PASTE},
    [BUTTON_MARKER] = {ICON_FLAG, "Add a marker", "M", PANELS_MARKER},
    [BUTTON_RETURN] = {ICON_RETURN, "After an edit in the past, return to where you were",
                       .key = "L"},
    [BUTTON_START] = {ICON_START, "Go to the start", .key = "Home"},
    [BUTTON_PREVIOUS_INPUT] = {ICON_PREVIOUS_INPUT, "Previous input", .key = "["},
    [BUTTON_STEP_BACK] = {ICON_LEFT, "Back one frame", .key = "Comma"},
    [BUTTON_PLAY] = {ICON_PLAY, "Play", .key = "P"},
    [BUTTON_STEP] = {ICON_RIGHT, "Forward one frame", .key = "Full stop"},
    [BUTTON_NEXT_INPUT] = {ICON_NEXT_INPUT, "Next input", .key = "]"},
    [BUTTON_END] = {ICON_END, "Go to the end", .key = "End"},
    [BUTTON_RECORD] = {ICON_RECORD, "Record over the movie", .key = "R"},
    [BUTTON_SLOWER] = {ICON_MINUS, "Slower", .key = "-"},
    [BUTTON_FASTER] = {ICON_PLUS, "Faster", .key = "="},
    [BUTTON_NEW_BRANCH] = {ICON_PLUS, "New branch", "B", PANELS_NEW_BRANCH},
    [BUTTON_INSPECTOR] = {ICON_LIST, "State inspector", "I", PANELS_TOGGLE_INSPECTOR},
    [BUTTON_HELP] = {ICON_HELP, "Help", "H", PANELS_TOGGLE_HELP},
};

button_id buttons_at(const panels *ui, vec2 at) {
    button_id which = BUTTON_UNDO;
    while (which < BUTTON_COUNT && !area_holds(ui->layout.buttons[which], at)) {
        which++;
    }
    return which;
}

const char *buttons_tip(const panels *ui, button_id which) {
    if (which == BUTTON_PLAY && !ui->session->paused) {
        return "Pause";
    }
    if (which == BUTTON_RECORD && ui->session->recording) {
        return "Stop recording, and play the movie back";
    }
    return kinds[which].tip;
}

const char *buttons_key(button_id which) {
    return kinds[which].key;
}

static bool is_enabled(const panels *ui, button_id which) {
    if (which == BUTTON_PLAY || which == BUTTON_INSPECTOR || which == BUTTON_HELP) {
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
           (which == BUTTON_INSPECTOR && ui->inspector.open);
}

static void jump(panels *ui, tas_frame frame) {
    if (edit_begin(ui)) {
        session_seek(ui->session, frame);
        roll_follow(ui);
    }
}

void buttons_press(panels *ui, button_id which) {
    session *shown = ui->session;
    switch (which) {
    case BUTTON_RETURN:
        session_set_returns_after_edit(shown, !shown->returns_after_edit);
        break;
    case BUTTON_START:
    case BUTTON_END:
        jump(ui, which == BUTTON_END ? session_length(shown) : 0);
        break;
    case BUTTON_PREVIOUS_INPUT:
        session_previous_input(shown);
        break;
    case BUTTON_NEXT_INPUT:
        session_next_input(shown);
        break;
    case BUTTON_STEP_BACK:
        session_step_back(shown);
        break;
    case BUTTON_STEP:
        session_step(shown);
        break;
    case BUTTON_PLAY:
        session_set_paused(shown, !shown->paused);
        break;
    case BUTTON_RECORD:
        session_set_recording(shown, !shown->recording);
        break;
    case BUTTON_SLOWER:
    case BUTTON_FASTER:
        session_set_speed(shown, shown->speed + (which == BUTTON_FASTER ? 1 : -1));
        break;
    default:
        panels_run(ui, kinds[which].command);
    }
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
        draw_button(ui, pen, which);
    }
    static const button_id dividers[] = {BUTTON_INSERT, BUTTON_SELECT_ALL, BUTTON_MARKER};
    for (size_t i = 0; i < TAS_COUNT(dividers); i++) {
        rect after = ui->layout.buttons[dividers[i]];
        canvas_rect(pen, (rect){after.x - 6, after.y + 5, 1, after.height - 10}, 0, THEME_BORDER);
    }
}
