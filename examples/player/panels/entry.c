/* Typing a line: a marker's note, or a branch's name. The movie changes when it is confirmed. */
#include "internal.h"

#include <math.h>
#include <string.h>

static void begin(panels *ui, text_entry entry, const char *text) {
    if (!edit_begin(ui)) {
        return;
    }
    if (label_copy(entry.text, sizeof entry.text, text)) {
        ui->entry = entry;
    } else {
        session_say(ui->session, "This note is too long to edit here");
    }
}

void entry_begin_note(panels *ui, tas_frame frame) {
    const char *note = tas_movie_marker(ui->session->movie, frame);
    begin(ui, (text_entry){.kind = TYPING_NOTE, .frame = frame}, note ? note : "");
    if (ui->entry.kind == TYPING_NOTE) {
        ui->helping = false;
        ui->roll.seen_playhead = roll_playhead(ui);
        roll_reveal(ui, frame);
    }
}

void entry_begin_branch_name(panels *ui, size_t index) {
    begin(ui, (text_entry){.kind = TYPING_BRANCH_NAME, .branch = index},
          tas_movie_branch_name(ui->session->movie, index));
}

void panels_type(panels *ui, const char *text) {
    if (ui->entry.kind != TYPING_NOTHING && !ui->prompt.title) {
        size_t length = strlen(ui->entry.text);
        label_copy(ui->entry.text + length, sizeof ui->entry.text - length, text);
    }
}

void entry_backspace(panels *ui) {
    char shorter[sizeof ui->entry.text];
    size_t length = strlen(ui->entry.text);
    if (length > 0) {
        label_copy(shorter, length, ui->entry.text);
        ui->entry.text[strlen(shorter)] = '\0';
    }
}

void entry_confirm(panels *ui) {
    tas_movie *movie = ui->session->movie;
    const text_entry *entry = &ui->entry;
    if (entry->kind == TYPING_NOTE && edit_allowed(ui)) {
        session_report(ui->session, tas_movie_set_marker(movie, entry->frame, entry->text));
    } else if (entry->kind == TYPING_BRANCH_NAME && entry->text[0] && edit_allowed(ui)) {
        const char *name = tas_movie_branch_name(movie, entry->branch);
        session_report(ui->session, tas_movie_rename_branch(movie, name, entry->text));
    }
    ui->entry.kind = TYPING_NOTHING;
}

void entry_draw(const panels *ui, canvas *pen) {
    const text_entry *entry = &ui->entry;
    if (entry->kind == TYPING_NOTHING) {
        return;
    }
    bool is_note = entry->kind == TYPING_NOTE;
    color tint = is_note ? THEME_MARKER : THEME_ACCENT;
    rect box = ui->layout.tabs;
    if (is_note) {
        box = area_inset(roll_row(ui, entry->frame), 0, -4);
        area_cut_left(&box, ui->layout.numbers.width);
    }
    card_draw(pen, box, THEME_WINDOW);
    canvas_rect_outline(pen, box, THEME_CORNER, 1.5F, tint);
    icon_draw(pen, is_note ? ICON_FLAG : ICON_BRANCH, area_left(box, 15), 0.8F, tint);
    area_cut_left(&box, 28);
    area_cut_right(&box, 8);

    text_style style = label_style(THEME_BODY, THEME_TEXT, FACE_REGULAR, ALIGN_LEFT);
    float width = entry->text[0] ? canvas_text_size(pen, style, entry->text).x : 0;
    float start = fminf(box.width - width - 3, 0);
    canvas_push_clip(pen, box);
    if (entry->text[0]) {
        label_draw(pen, area_left(box, start), style, INFINITY, entry->text);
    } else {
        style.color = THEME_FAINT;
        canvas_text(pen, area_left(box, 4), style,
                    is_note ? "Type a note, then Return" : "Type a name");
    }
    if (fmod(ui->session->seconds, 1) < 0.6) {
        canvas_rect(pen, (rect){box.x + start + width + 1, box.y + 6, 1.5F, box.height - 12}, 0,
                    tint);
    }
    canvas_pop(pen);
}
