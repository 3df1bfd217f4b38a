/* The panels as a whole: their life, and the order in which they are drawn. */
#include "internal.h"

#include <stdlib.h>

panels *panels_create(session *shown) {
    panels *ui = calloc(1, sizeof *ui);
    if (!ui) {
        return NULL;
    }
    ui->session = shown;
    ui->input = malloc(shown->game->input_size);
    if (!ui->input || !columns_create(&ui->columns, shown->game, shown->movie)) {
        panels_destroy(ui);
        return NULL;
    }
    ui->rebinding = NO_ENTRY;
    ui->pointer = (vec2){-1, -1};
    ui->last_click = (vec2){shown->game->size.x / 2, shown->game->size.y / 2};
    ui->roll.following = true;
    ui->roll.seen_playhead = TAS_NO_FRAME;
    panels_resize(ui, (vec2){PANELS_WIDTH, PANELS_HEIGHT});
    return ui;
}

void panels_destroy(panels *ui) {
    if (!ui) {
        return;
    }
    pointer_end_drag(ui);
    inspector_set_open(&ui->inspector, false);
    picker_close(&ui->picker);
    columns_destroy(&ui->columns);
    free(ui->clipboard);
    free(ui->input);
    free(ui);
}

void panels_set_host(panels *ui, const panels_host *host) {
    ui->host = *host;
}

void panels_show_file(panels *ui, const char *name, bool unsaved) {
    label_copy(ui->file_name, sizeof ui->file_name, name);
    ui->unsaved = unsaved;
}

rect panels_game_area(const panels *ui) {
    return ui->layout.game;
}

rect panels_roll_area(const panels *ui) {
    return ui->layout.rows;
}

rect panels_playhead_row(const panels *ui) {
    tas_frame last = ui->roll.top + roll_rows_in_sight(ui) - 1;
    return roll_row(ui, index_between(roll_playhead(ui), ui->roll.top, last));
}

void panels_update(panels *ui, double seconds) {
    ui->session->covered = ui->helping || panels_asking(ui) || ui->picker.picking.chosen;
    if (session_locked(ui->session) && ui->entry.kind != TYPING_SEARCH) {
        ui->entry.kind = TYPING_NOTHING;
    }
    /* The frame column widens as the movie grows, which must not move a cell under a drag. */
    if (ui->drag.kind == DRAG_NONE) {
        layout_arrange(ui);
    }
    pointer_update(ui, seconds);
    roll_update(ui);
    branches_update(ui);
    markers_update(ui);
    if (ui->drawer == DRAWER_COSTS) {
        costs_update(&ui->costs, ui->session->timeline, seconds);
    }
    inspector_update(&ui->inspector, ui->session, seconds);
}

static void draw_backdrop(const panels *ui, canvas *pen) {
    rect rest = ui->layout.window;
    rect hole = ui->layout.game;
    canvas_rect(pen, area_cut_top(&rest, hole.y), 0, THEME_WINDOW);
    canvas_rect(pen, area_cut_bottom(&rest, rest.height - hole.height), 0, THEME_WINDOW);
    canvas_rect(pen, area_cut_left(&rest, hole.x), 0, THEME_WINDOW);
    canvas_rect(pen, area_cut_right(&rest, rest.width - hole.width), 0, THEME_WINDOW);
    canvas_rect(pen, ui->layout.transport, THEME_CORNER, THEME_PANEL);
    canvas_rect_outline(pen, ui->layout.transport, THEME_CORNER, 1, THEME_BORDER);
}

void panels_draw(const panels *ui, canvas *pen) {
    ghost_draw(ui, pen);
    draw_backdrop(ui, pen);
    roll_draw(ui, pen);
    branches_draw(ui, pen);
    inspector_draw(&ui->inspector, pen, pointer_hovering(ui));
    markers_draw(ui, pen);
    if (ui->drawer == DRAWER_COSTS) {
        costs_draw(&ui->costs, pen);
    }
    scrubber_draw(ui, pen);
    buttons_draw(ui, pen);
    status_draw(ui, pen);
    entry_draw(ui, pen);
    tooltip_draw(ui, pen);
    help_draw(ui, pen);
    picker_draw(&ui->picker, pen, ui->pointer);
    prompt_draw(ui, pen);
}
