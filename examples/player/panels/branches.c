/* The movie's branches, as a strip of tabs: oldest first, and after them the slots, by number. */
#include "internal.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define ARROW_WIDTH 20.0F
#define ICON_ROOM 22.0F

const char *branches_name(const panels *ui, size_t index) {
    const char *slots[SLOT_COUNT] = {0}, *name;
    for (size_t i = 0; (name = tas_movie_branch_name(ui->session->movie, i)); i++) {
        int slot = session_slot_named(name);
        if (slot >= 0 && !slots[slot]) {
            slots[slot] = name;
        } else if (index-- == 0) {
            return name;
        }
    }
    for (int slot = 0; slot < SLOT_COUNT; slot++) {
        if (slots[slot] && index-- == 0) {
            return slots[slot];
        }
    }
    return NULL;
}

bool branches_is_current(const panels *ui, size_t index) {
    return branches_name(ui, index) ==
           tas_movie_branch_name(ui->session->movie, edit_movie_info(ui).branch);
}

static size_t current_tab(const panels *ui) {
    size_t index = 0;
    while (!branches_is_current(ui, index)) {
        index++;
    }
    return index;
}

static float tab_width(const panels *ui, size_t index) {
    float letters = fminf((float)label_letters(branches_name(ui, index)), 16);
    return ceilf(letters * THEME_LETTER) + ICON_ROOM + 16;
}

static bool overflows(const panels *ui) {
    float room = ui->layout.tabs.width;
    for (size_t i = 0; room >= 0 && branches_name(ui, i); i++) {
        room -= tab_width(ui, i);
    }
    return room < 0;
}

static rect arrow_area(const panels *ui, bool forward) {
    rect strip = ui->layout.tabs;
    rect arrows = area_cut_right(&strip, overflows(ui) ? 2 * ARROW_WIDTH : 0);
    return forward ? area_cut_right(&arrows, ARROW_WIDTH) : area_cut_left(&arrows, ARROW_WIDTH);
}

rect branches_tab(const panels *ui, size_t index) {
    rect rest = ui->layout.tabs;
    rest.width = arrow_area(ui, false).x - rest.x;
    for (size_t i = ui->first_tab; i <= index && branches_name(ui, i); i++) {
        float width = tab_width(ui, i);
        if (width > rest.width) {
            break;
        }
        rect tab = area_cut_left(&rest, width);
        if (i == index) {
            return area_inset(tab, 1, 0);
        }
    }
    return (rect){0};
}

size_t branches_tab_at(const panels *ui, vec2 at) {
    for (size_t i = ui->first_tab; branches_tab(ui, i).width > 0; i++) {
        if (area_holds(branches_tab(ui, i), at)) {
            return i;
        }
    }
    return SIZE_MAX;
}

static rect close_area(rect tab) {
    return area_inset(area_cut_right(&tab, ICON_ROOM), 2, 4);
}

bool branches_removes(const panels *ui, size_t index, vec2 at) {
    return !branches_is_current(ui, index) && area_holds(close_area(branches_tab(ui, index)), at);
}

static bool name_is_taken(const panels *ui, const char *name) {
    const char *each;
    for (size_t i = 0; (each = tas_movie_branch_name(ui->session->movie, i)); i++) {
        if (strcmp(each, name) == 0) {
            return true;
        }
    }
    return false;
}

void branches_add(panels *ui) {
    if (!edit_allowed(ui)) {
        return;
    }
    char name[32];
    unsigned number = 2;
    do {
        snprintf(name, sizeof name, "take %u", number++);
    } while (name_is_taken(ui, name));
    tas_movie *movie = ui->session->movie;
    tas_movie_begin_group(movie);
    if (session_report(ui->session, tas_movie_add_branch(movie, name)) &&
        session_report(ui->session, tas_movie_switch_branch(movie, name))) {
        session_say(ui->session, "Now on “%s”, a copy of the branch you were on", name);
    }
    tas_movie_end_group(movie);
}

/* The playhead stays at its frame, and shows what the other branch makes of it. */
static void switch_to(panels *ui, size_t index) {
    session *shown = ui->session;
    if (!edit_begin(ui)) {
        return;
    }
    int slot = session_slot_named(branches_name(ui, index));
    if (slot >= 0) {
        session_load_slot(shown, slot);
        return;
    }
    tas_frame playhead = roll_playhead(ui);
    if (session_report(shown, tas_movie_switch_branch(shown->movie, branches_name(ui, index)))) {
        if (session_length(shown) > playhead) {
            session_set_recording(shown, false);
        }
        session_say(shown, "Now on “%s”", branches_name(ui, index));
        session_seek(shown, playhead);
    }
}

void branches_next(panels *ui) {
    size_t count = edit_movie_info(ui).branch_count, index = current_tab(ui);
    do {
        index = (index + 1) % count;
    } while (!branches_is_current(ui, index) && session_slot_named(branches_name(ui, index)) >= 0);
    if (branches_is_current(ui, index)) {
        session_say(ui->session,
                    "There is no other branch. A slot is loaded by its key or its tab");
    } else {
        switch_to(ui, index);
    }
}

void branches_scroll(panels *ui, int64_t tabs) {
    size_t last = edit_movie_info(ui).branch_count - 1;
    ui->first_tab = (size_t)index_between((int64_t)ui->first_tab + tabs, 0, (int64_t)last);
    /* Leave no room at the end that earlier tabs could fill. */
    while (ui->first_tab > 0) {
        ui->first_tab--;
        if (branches_tab(ui, last).width == 0) {
            ui->first_tab++;
            break;
        }
    }
}

void branches_update(panels *ui) {
    if (edit_movie_info(ui).branch != ui->seen_branch) {
        size_t current = current_tab(ui);
        ui->seen_branch = edit_movie_info(ui).branch;
        ui->first_tab = ui->first_tab > current ? current : ui->first_tab;
        while (ui->first_tab < current && branches_tab(ui, current).width == 0) {
            ui->first_tab++;
        }
    }
    branches_scroll(ui, 0);
}

void branches_press(panels *ui) {
    size_t index = branches_tab_at(ui, ui->pointer);
    if (index == SIZE_MAX) {
        branches_scroll(ui, area_holds(arrow_area(ui, true), ui->pointer) -
                                area_holds(arrow_area(ui, false), ui->pointer));
    } else if (branches_is_current(ui, index)) {
        entry_begin_branch_name(ui);
    } else if (!branches_removes(ui, index, ui->pointer)) {
        switch_to(ui, index);
    } else if (edit_allowed(ui) &&
               session_report(ui->session, tas_movie_remove_branch(ui->session->movie,
                                                                   branches_name(ui, index)))) {
        session_say(ui->session, "Removed the branch. Undo brings it back");
    }
}

static void draw_tab(const panels *ui, canvas *pen, size_t index) {
    rect tab = branches_tab(ui, index);
    vec2 pointer = pointer_hovering(ui);
    text_style style = label_style(THEME_SMALL, THEME_MUTED, FACE_REGULAR, ALIGN_LEFT);
    float room = tab.width - ICON_ROOM - 8;
    bool current = branches_is_current(ui, index);
    canvas_rect(pen, tab, 6, current ? color_fade(THEME_ACCENT, 0.18F) : THEME_RAISED);
    if (area_holds(tab, pointer)) {
        canvas_rect(pen, tab, 6, THEME_HOVER);
    }
    if (current) {
        style.color = THEME_TEXT;
        icon_draw(pen, ICON_BRANCH, area_left(tab, 13), 0.75F, THEME_ACCENT);
    } else {
        style.color =
            session_slot_named(branches_name(ui, index)) >= 0 ? THEME_PLAYING : style.color;
        icon_draw(pen, ICON_CLOSE, area_center(close_area(tab)), 0.7F,
                  area_holds(close_area(tab), pointer) ? THEME_ERROR : THEME_FAINT);
    }
    label_draw(pen, area_left(tab, current ? ICON_ROOM + 2 : 10), style, room,
               branches_name(ui, index));
}

void branches_draw(const panels *ui, canvas *pen) {
    size_t index = ui->first_tab;
    for (; branches_tab(ui, index).width > 0; index++) {
        draw_tab(ui, pen, index);
    }
    if (overflows(ui)) {
        icon_draw(pen, ICON_LEFT, area_center(arrow_area(ui, false)), 0.8F,
                  ui->first_tab > 0 ? THEME_TEXT : THEME_DISABLED);
        icon_draw(pen, ICON_RIGHT, area_center(arrow_area(ui, true)), 0.8F,
                  branches_name(ui, index) ? THEME_TEXT : THEME_DISABLED);
    }
}
