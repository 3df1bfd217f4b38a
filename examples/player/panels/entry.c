/* Typing a line in the panels. But for a search, nothing changes until it is confirmed. */
#include "internal.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static void begin(panels *ui, text_entry entry, const char *text) {
    if (entry.kind != TYPING_SEARCH && !edit_begin(ui)) {
        return;
    }
    bool replaced = entry.kind != TYPING_NOTE && entry.kind != TYPING_BRANCH_NAME;
    if (text_field_set(&entry.field, text, replaced)) {
        ui->entry = entry;
        ui->helping = false;
    } else {
        session_say(ui->session, "This text is too long to edit here");
    }
}

static const char *current_branch(const panels *ui) {
    return tas_movie_branch_name(ui->session->movie, edit_movie_info(ui).branch);
}

void entry_begin_note(panels *ui, tas_frame frame) {
    const char *note = tas_movie_marker(ui->session->movie, frame);
    begin(ui, (text_entry){.kind = TYPING_NOTE, .frame = frame}, note ? note : "");
    if (ui->entry.kind == TYPING_NOTE) {
        ui->roll.seen_playhead = roll_playhead(ui);
        roll_reveal(ui, frame);
    }
}

void entry_begin_branch_name(panels *ui) {
    begin(ui, (text_entry){.kind = TYPING_BRANCH_NAME}, current_branch(ui));
}

void entry_begin_number(panels *ui, tas_frame frame, size_t index) {
    begin(ui, (text_entry){.kind = TYPING_NUMBER, .frame = frame, .index = index},
          cell_text(&ui->columns.items[index], edit_cell(ui, frame, index)).text);
}

void entry_begin_frame(panels *ui) {
    begin(ui, (text_entry){.kind = TYPING_FRAME}, "");
}

void entry_begin_pattern(panels *ui) {
    begin(ui, (text_entry){.kind = TYPING_PATTERN}, ui->session->latches.pattern.frames);
}

void entry_begin_search(panels *ui) {
    begin(ui, (text_entry){.kind = TYPING_SEARCH}, ui->inspector.search);
}

void entry_changed(panels *ui) {
    if (ui->entry.kind == TYPING_SEARCH) {
        inspector_search(&ui->inspector, ui->entry.field.text);
    }
}

void entry_cancel(panels *ui) {
    ui->entry.field.text[0] = '\0';
    entry_changed(ui);
    ui->entry.kind = TYPING_NOTHING;
}

static tas_status rename_branch(panels *ui, const char *name) {
    if (session_slot_named(name) >= 0) {
        return tas_fail("Names like that are for slots");
    }
    return tas_movie_rename_branch(ui->session->movie, current_branch(ui), name);
}

static tas_status write_number(panels *ui, size_t index, const char *text) {
    cell value;
    tas_status status = cell_parse(&ui->columns.items[index], text, &value);
    if (status == TAS_OK) {
        edit_paint(ui, edit_range(ui), index, value);
    }
    return status;
}

/* Frames are shown with commas, so they may be typed with them. A sign counts from the playhead. */
static tas_status go_to_frame(panels *ui, const char *text) {
    char digits[sizeof ui->entry.field.text] = "";
    for (size_t length = 0; *text; text++) {
        if (!strchr(", ", *text)) {
            digits[length++] = *text;
        }
    }
    cell typed;
    if (cell_parse(&(column){.kind = TAS_I32}, digits, &typed) != TAS_OK) {
        return tas_fail("Type a frame's number, or +N or -N to count from the playhead");
    }
    tas_frame frame = typed.i32 + (strchr("+-", digits[0]) ? roll_playhead(ui) : 0);
    if (frame > session_length(ui->session)) {
        session_say(ui->session, "The movie ends at frame %s",
                    label_count(session_length(ui->session)).text);
    }
    session_seek(ui->session, frame);
    roll_follow(ui);
    return TAS_OK;
}

static tas_status apply(panels *ui, const text_entry *entry) {
    const char *text = entry->field.text;
    switch (entry->kind) {
    case TYPING_NOTE:
        return tas_movie_set_marker(ui->session->movie, entry->frame, text);
    case TYPING_BRANCH_NAME:
        return rename_branch(ui, text);
    case TYPING_NUMBER:
        /* A float is shown rounded, and must not be written back so. */
        return entry->field.selected ? TAS_OK : write_number(ui, entry->index, text);
    case TYPING_FRAME:
        return go_to_frame(ui, text);
    default:
        ui->paints_pattern = true;
        return pattern_read(&ui->session->latches.pattern, text);
    }
}

void entry_confirm(panels *ui) {
    text_entry entry = ui->entry;
    ui->entry.kind = TYPING_NOTHING;
    if (entry.kind != TYPING_NOTHING && entry.kind != TYPING_SEARCH &&
        (entry.field.text[0] || entry.kind == TYPING_NOTE) && edit_allowed(ui)) {
        session_report(ui->session, apply(ui, &entry));
    }
}

static rect box_of(const panels *ui) {
    const window_layout *layout = &ui->layout;
    rect row = area_inset(roll_row(ui, ui->entry.frame), 0, -4);
    switch (ui->entry.kind) {
    case TYPING_NOTE:
        area_cut_left(&row, layout->numbers.width);
        return row;
    case TYPING_NUMBER: {
        float left = roll_cell(ui, 0, ui->entry.index).x - 26;
        return (rect){floorf(length_between(left, row.x, row.x + row.width - 140)), row.y, 140,
                      row.height};
    }
    case TYPING_FRAME:
        row = area_inset(layout->transport, 8, 11);
        return area_cut_right(&row, 260);
    case TYPING_PATTERN:
        return area_inset(layout->toolbar, 6, 4);
    case TYPING_SEARCH:
        return ui->inspector.search_box;
    default:
        return layout->tabs;
    }
}

void entry_draw(const panels *ui, canvas *pen) {
    static const struct {
        icon picture;
        color tint;
        const char *hint;
    } looks[] = {
        [TYPING_NOTE] = {ICON_FLAG, THEME_MARKER, "Type a note, then Return"},
        [TYPING_BRANCH_NAME] = {ICON_BRANCH, THEME_ACCENT, "Type a name"},
        [TYPING_NUMBER] = {ICON_PENCIL, THEME_ACCENT, "A number"},
        [TYPING_FRAME] = {ICON_NEXT_INPUT, THEME_ACCENT, "Go to a frame, or by +N or -N"},
        [TYPING_PATTERN] = {ICON_PATTERN, THEME_ACCENT, "1 presses and 0 lets go, as in 100"},
        [TYPING_SEARCH] = {ICON_SEARCH, THEME_ACCENT, "Search names"},
    };
    typing_kind kind = ui->entry.kind;
    if (kind != TYPING_NOTHING) {
        text_field_draw(&ui->entry.field, pen, box_of(ui), looks[kind].picture, looks[kind].tint,
                        looks[kind].hint);
    }
}
