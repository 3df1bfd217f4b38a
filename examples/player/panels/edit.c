/* Changes to the movie's inputs. Each is one step to undo. */
#include "internal.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define CLIPBOARD_LIMIT ((size_t)256 << 20)

bool edit_allowed(panels *ui) {
    return !session_refuses(ui->session);
}

bool edit_begin(panels *ui) {
    if (!edit_allowed(ui)) {
        return false;
    }
    session_set_paused(ui->session, true);
    return true;
}

/* The rows stay where they are, even if the playhead goes to the edit. */
static bool finish(panels *ui, tas_frame first, tas_status status) {
    bool done = session_report(ui->session, status);
    session_after_edit(ui->session, first);
    ui->roll.seen_playhead = roll_playhead(ui);
    return done;
}

frame_range edit_range(const panels *ui) {
    return ui->roll.selection.count ? ui->roll.selection : (frame_range){roll_playhead(ui), 1};
}

frame_range edit_range_between(tas_frame one, tas_frame other) {
    return one < other ? (frame_range){one, other - one + 1}
                       : (frame_range){other, one - other + 1};
}

const void *edit_input(const panels *ui, tas_frame frame) {
    if (tas_movie_copy(ui->session->movie, frame, 1, ui->input) != TAS_OK) {
        memset(ui->input, 0, ui->session->game->input_size);
    }
    return ui->input;
}

cell edit_cell(const panels *ui, tas_frame frame, size_t index) {
    return cell_read(&ui->columns.items[index], edit_input(ui, frame));
}

bool edit_click(const panels *ui, tas_frame frame, vec2 *at) {
    const columns *table = &ui->columns;
    if (table->click == NO_COLUMN || edit_cell(ui, frame, table->click).u8 == 0) {
        return false;
    }
    if (at) {
        *at = (vec2){edit_cell(ui, frame, table->x).i16, edit_cell(ui, frame, table->y).i16};
    }
    return true;
}

/* The part of a range that the movie has. */
static frame_range within_movie(const panels *ui, frame_range range) {
    range.count = index_between(session_length(ui->session) - range.first, 0, range.count);
    return range;
}

static void write_click(panels *ui, frame_range range, bool click, vec2 at) {
    tas_movie *movie = ui->session->movie;
    const size_t controls[] = {ui->columns.click, ui->columns.x, ui->columns.y};
    const cell values[] = {{.u8 = click}, {.i16 = (int16_t)at.x}, {.i16 = (int16_t)at.y}};
    tas_status status = TAS_OK;
    tas_movie_begin_group(movie);
    for (size_t i = 0; i < TAS_COUNT(controls) && status == TAS_OK; i++) {
        status = tas_movie_set_control(movie, range.first, range.count, controls[i], &values[i]);
    }
    tas_movie_end_group(movie);
    finish(ui, range.first, status);
}

void edit_place_click(panels *ui, frame_range range, vec2 at) {
    vec2 size = ui->session->game->size;
    ui->last_click = (vec2){length_between(roundf(at.x), 0, fminf(size.x - 1, INT16_MAX)),
                            length_between(roundf(at.y), 0, fminf(size.y - 1, INT16_MAX))};
    write_click(ui, range, true, ui->last_click);
}

void edit_paint(panels *ui, frame_range range, size_t index, cell value) {
    const columns *table = &ui->columns;
    if (columns_is_position(table, index)) {
        vec2 at = ui->last_click;
        if (range.count == 1) {
            edit_click(ui, range.first, &at);
        }
        *(index == table->x ? &at.x : &at.y) = value.i16;
        edit_place_click(ui, range, at);
        return;
    }
    if (value.u64 == 0 && (range = within_movie(ui, range)).count == 0) {
        return;
    }
    if (index != table->click) {
        finish(ui, range.first,
               tas_movie_set_control(ui->session->movie, range.first, range.count, index, &value));
    } else if (value.u8) {
        edit_place_click(ui, range, ui->last_click);
    } else {
        edit_click(ui, range.first, &ui->last_click);
        write_click(ui, range, false, (vec2){0, 0});
    }
}

/* Free the inputs even if this fails. */
static tas_status copy_out(const panels *ui, frame_range range, uint8_t **inputs) {
    size_t size = ui->session->game->input_size;
    *inputs =
        (size_t)range.count <= CLIPBOARD_LIMIT / size ? malloc((size_t)range.count * size) : NULL;
    if (!*inputs) {
        tas_fail("those are too many frames to take at once");
        return TAS_ERROR_LIMIT;
    }
    return tas_movie_copy(ui->session->movie, range.first, range.count, *inputs);
}

void edit_paint_pattern(panels *ui, frame_range range, size_t index, tas_frame origin) {
    tas_movie *movie = ui->session->movie;
    size_t size = ui->session->game->input_size;
    uint8_t *inputs = NULL;
    tas_status status = copy_out(ui, range, &inputs);
    if (status == TAS_OK) {
        for (tas_frame i = 0; i < range.count; i++) {
            inputs[(size_t)i * size + ui->columns.items[index].offset] =
                pattern_at(&ui->session->latches.pattern, range.first + i - origin);
        }
        status = tas_movie_paste(movie, range.first, range.count, inputs);
    }
    free(inputs);
    finish(ui, range.first, status);
}

static void say_done(panels *ui, const char *verb, frame_range range) {
    if (range.count == 1) {
        session_say(ui->session, "%s frame %s", verb, label_count(range.first).text);
    } else {
        session_say(ui->session, "%s %s frames, from %s", verb, label_count(range.count).text,
                    label_count(range.first).text);
    }
}

static bool copy_frames(panels *ui, frame_range range) {
    uint8_t *inputs = NULL;
    if (!session_report(ui->session, copy_out(ui, range, &inputs))) {
        free(inputs);
        return false;
    }
    free(ui->clipboard);
    ui->clipboard = inputs;
    ui->clipboard_frames = range.count;
    return true;
}

static void select_range(panels *ui, frame_range range) {
    ui->roll.selection = range;
    ui->roll.anchor = range.first;
}

static void paste(panels *ui) {
    frame_range range = {edit_range(ui).first, ui->clipboard_frames};
    if (range.count == 0) {
        session_say(ui->session, "Nothing has been copied");
    } else if (finish(
                   ui, range.first,
                   tas_movie_paste(ui->session->movie, range.first, range.count, ui->clipboard))) {
        select_range(ui, range);
        say_done(ui, "Pasted over", range);
    }
}

static void change_frames(panels *ui, player_command command, frame_range range) {
    tas_movie *movie = ui->session->movie;
    tas_frame first = range.first;
    if (command == COMMAND_INSERT) {
        if (finish(ui, first, tas_movie_insert(movie, first, range.count, NULL))) {
            say_done(ui, "Inserted", range);
        }
    } else if (command == COMMAND_DELETE) {
        if (finish(ui, first, tas_movie_delete(movie, first, range.count))) {
            ui->roll.selection.count = 0;
            say_done(ui, "Deleted", range);
        }
    } else if (command == COMMAND_CLONE) {
        if (finish(ui, first + range.count, tas_movie_clone(movie, first, range.count))) {
            say_done(ui, "Cloned", range);
        }
    } else if (command == COMMAND_COPY) {
        if (copy_frames(ui, range)) {
            say_done(ui, "Copied", range);
        }
    } else if ((command == COMMAND_CLEAR || copy_frames(ui, range)) &&
               finish(ui, first, tas_movie_paste(movie, first, range.count, NULL))) {
        say_done(ui, command == COMMAND_CUT ? "Cut" : "Cleared", range);
    }
}

void edit_run(panels *ui, player_command command) {
    bool only_reads = command == COMMAND_COPY || command == COMMAND_SELECT_ALL;
    if (!(only_reads ? edit_allowed(ui) : edit_begin(ui))) {
        return;
    }
    frame_range range =
        command == COMMAND_INSERT ? edit_range(ui) : within_movie(ui, edit_range(ui));
    if (command == COMMAND_UNDO) {
        session_undo(ui->session);
        session_leave_slot(ui->session);
    } else if (command == COMMAND_REDO) {
        session_redo(ui->session);
    } else if (command == COMMAND_SELECT_ALL) {
        select_range(ui, (frame_range){0, session_length(ui->session)});
    } else if (command == COMMAND_PASTE) {
        paste(ui);
    } else if (range.count == 0) {
        session_say(ui->session, "The movie ends before frame %s", label_count(range.first).text);
    } else {
        change_frames(ui, command, range);
    }
}
