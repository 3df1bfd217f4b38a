/* Hands each command, and typed text, to whatever has the keyboard. */
#include "internal.h"

static void jump(panels *ui, tas_frame frame) {
    if (edit_begin(ui)) {
        session_seek(ui->session, frame);
        roll_follow(ui);
    }
}

static void run_on_time(panels *ui, player_command command) {
    static void (*const calls[COMMAND_UNDO])(session *) = {
        [COMMAND_PAUSE] = session_toggle_pause,
        [COMMAND_STEP_BACK] = session_step_back,
        [COMMAND_STEP] = session_step,
        [COMMAND_PREVIOUS_INPUT] = session_previous_input,
        [COMMAND_NEXT_INPUT] = session_next_input,
        [COMMAND_PREVIOUS_MARKER] = session_previous_marker,
        [COMMAND_NEXT_MARKER] = session_next_marker,
    };
    session *shown = ui->session;
    if (calls[command]) {
        calls[command](shown);
    } else if (command == COMMAND_START || command == COMMAND_END) {
        jump(ui, command == COMMAND_END ? session_length(shown) : 0);
    } else if (command == COMMAND_GO_TO) {
        entry_begin_frame(ui);
    } else if (command == COMMAND_SLOWER || command == COMMAND_FASTER) {
        session_set_speed(shown, shown->speed + (command == COMMAND_FASTER ? 1 : -1));
    } else if (command == COMMAND_NORMAL_SPEED) {
        session_set_speed(shown, 0);
    } else if (command == COMMAND_RECORD) {
        session_set_recording(shown, !shown->recording);
    }
}

static void toggle_drawer(panels *ui, drawer_kind kind) {
    layout_open_drawer(ui, ui->drawer == kind ? DRAWER_SHUT : kind);
}

static void toggle_pattern(panels *ui) {
    ui->paints_pattern = !ui->paints_pattern;
    if (ui->paints_pattern) {
        session_say(ui->session, "Painting the pattern %s. %s changes it",
                    ui->session->latches.pattern.frames,
                    keymap_first(&ui->session->keys, COMMAND_SET_PATTERN).text);
    } else {
        session_say(ui->session, "Painting every frame");
    }
}

static void run_on_panels(panels *ui, player_command command) {
    session *shown = ui->session;
    switch (command) {
    case COMMAND_MARKER:
        entry_begin_note(ui, edit_range(ui).first);
        break;
    case COMMAND_NEW_BRANCH:
        branches_add(ui);
        break;
    case COMMAND_NEXT_BRANCH:
        branches_next(ui);
        break;
    case COMMAND_RETURN_AFTER_EDIT:
        session_set_returns_after_edit(shown, !shown->returns_after_edit);
        break;
    case COMMAND_PAINT_PATTERN:
        toggle_pattern(ui);
        break;
    case COMMAND_SET_PATTERN:
        entry_begin_pattern(ui);
        break;
    case COMMAND_RELEASE_BUTTONS:
        latches_release(&shown->latches);
        session_say(shown, "No button is held or firing");
        break;
    case COMMAND_INSPECTOR:
        toggle_drawer(ui, DRAWER_INSPECTOR);
        break;
    case COMMAND_SEARCH:
        layout_open_drawer(ui, DRAWER_INSPECTOR);
        entry_begin_search(ui);
        break;
    case COMMAND_MARKERS:
        toggle_drawer(ui, DRAWER_MARKERS);
        break;
    case COMMAND_COSTS:
        toggle_drawer(ui, DRAWER_COSTS);
        break;
    case COMMAND_HELP:
        ui->helping = !ui->helping;
        ui->help_scroll = 0;
        break;
    default:
        if (ui->host.run) {
            ui->host.run(ui->host.user, command);
        }
    }
}

static void run_bound(panels *ui, player_command command) {
    if (command < COMMAND_UNDO) {
        run_on_time(ui, command);
    } else if (command <= COMMAND_CLEAR) {
        edit_run(ui, command);
    } else if (command < COMMAND_LOAD_SLOT) {
        run_on_panels(ui, command);
    } else if (command < COMMAND_SAVE_SLOT) {
        session_load_slot(ui->session, (int)(command - COMMAND_LOAD_SLOT));
    } else {
        session_save_slot(ui->session, (int)(command - COMMAND_SAVE_SLOT));
    }
}

static void cancel(panels *ui) {
    if (ui->rebinding != NO_ENTRY) {
        ui->rebinding = NO_ENTRY;
    } else if (ui->entry.kind != TYPING_NOTHING) {
        entry_cancel(ui);
    } else if (ui->helping) {
        ui->helping = false;
    } else {
        session_cancel_seek(ui->session);
        ui->roll.selection.count = 0;
    }
}

/* Null `text` is a backspace. */
static void type(panels *ui, const char *text) {
    bool picking = ui->picker.picking.chosen != NULL;
    if (panels_asking(ui) || (!picking && ui->entry.kind == TYPING_NOTHING)) {
        return;
    }
    text_field *field = picking ? &ui->picker.field : &ui->entry.field;
    if (!text) {
        text_field_backspace(field);
    } else if (!text_field_type(field, text)) {
        session_say(ui->session, "A line holds at most %zu bytes", sizeof field->text - 1);
    }
    if (picking) {
        picker_list(&ui->picker);
    } else {
        entry_changed(ui);
    }
}

void panels_type(panels *ui, const char *text) {
    type(ui, text);
}

void panels_end_gestures(panels *ui) {
    pointer_end_drag(ui);
    entry_confirm(ui);
    picker_close(&ui->picker);
    ui->rebinding = NO_ENTRY;
}

void panels_pick(panels *ui, const panels_picking *picking, const char *near) {
    ui->helping = false;
    picker_open(&ui->picker, picking, near);
}

void panels_run(panels *ui, player_command command) {
    pointer_end_drag(ui);
    if (command == COMMAND_BACKSPACE) {
        type(ui, NULL);
    } else if (panels_asking(ui)) {
        prompt_run(ui, command);
    } else if (ui->picker.picking.chosen) {
        picker_run(&ui->picker, command);
    } else if (command == COMMAND_CANCEL) {
        cancel(ui);
    } else if (command <= COMMAND_CONFIRM) {
        panels_end_gestures(ui);
        if (command != COMMAND_CONFIRM) {
            run_bound(ui, command);
        }
    }
}
