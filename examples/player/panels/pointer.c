/* Hands the pointer's events to the panel under it, or to the drag in progress. */
#include "internal.h"

#include <math.h>

/* The director may lock the timeline, or a key may start the game, in the middle of a drag. */
static void drop_overtaken_drag(panels *ui) {
    drag_kind kind = ui->drag.kind;
    if ((kind != DRAG_NONE && kind < DRAG_ROW_BAR && session_locked(ui->session)) ||
        ((drag_edits(kind) || kind == DRAG_SCRUBBER) && !ui->session->paused)) {
        pointer_end_drag(ui);
    }
}

static void continue_drag(panels *ui) {
    drop_overtaken_drag(ui);
    float grip = ui->drag.grip;
    switch (ui->drag.kind) {
    case DRAG_NONE:
        break;
    case DRAG_GHOST:
        ghost_drag(ui);
        break;
    case DRAG_SCRUBBER:
        session_seek(ui->session, scrubber_frame_at(ui, ui->pointer));
        break;
    case DRAG_ROW_BAR:
        roll_scroll_to(ui, (tas_frame)scroll_bar_drag(roll_row_bar(ui), ui->pointer, grip));
        break;
    case DRAG_COLUMN_BAR:
        roll_scroll_across(ui, (float)scroll_bar_drag(roll_column_bar(ui), ui->pointer, grip));
        break;
    case DRAG_INSPECTOR_BAR:
        inspector_scroll_to(
            &ui->inspector,
            (int64_t)scroll_bar_drag(inspector_scroll_bar(&ui->inspector), ui->pointer, grip));
        break;
    case DRAG_COST_BAR:
        costs_scroll_to(&ui->costs,
                        (int64_t)scroll_bar_drag(costs_bar(&ui->costs), ui->pointer, grip));
        break;
    case DRAG_MARKER_BAR:
        markers_scroll_to(ui, (int64_t)scroll_bar_drag(markers_bar(ui), ui->pointer, grip));
        break;
    default:
        roll_drag(ui);
    }
}

static bool press_bar(panels *ui, scroll_bar bar, drag_kind kind) {
    if (!area_holds(bar.track, ui->pointer)) {
        return false;
    }
    float grip = scroll_bar_grip(bar, ui->pointer);
    ui->drag = (pointer_drag){.kind = kind, .grip = grip};
    continue_drag(ui);
    return true;
}

/* Recording does not resume by itself, since that would wipe out the rest of the movie. */
static void press_scrubber(panels *ui) {
    bool playing = !ui->session->paused;
    if (edit_begin(ui)) {
        ui->drag = (pointer_drag){.kind = DRAG_SCRUBBER, .resumes = playing};
        continue_drag(ui);
    }
}

static void press_drawer(panels *ui, pointer_button button) {
    inspector *view = &ui->inspector;
    if (ui->drawer == DRAWER_MARKERS) {
        if (!press_bar(ui, markers_bar(ui), DRAG_MARKER_BAR)) {
            markers_press(ui, button);
        }
    } else if (ui->drawer == DRAWER_COSTS) {
        press_bar(ui, costs_bar(&ui->costs), DRAG_COST_BAR);
    } else if (area_holds(view->search_box, ui->pointer)) {
        entry_begin_search(ui);
    } else if (!press_bar(ui, inspector_scroll_bar(view), DRAG_INSPECTOR_BAR)) {
        inspector_press(view, ui->pointer);
    }
}

static void press_panel(panels *ui) {
    const window_layout *layout = &ui->layout;
    vec2 at = ui->pointer;
    if (area_holds(layout->clock, at)) {
        entry_begin_frame(ui);
    } else if (area_holds(layout->meter, at)) {
        panels_run(ui, COMMAND_COSTS);
    } else if (area_holds(area_inset(layout->scrubber, -10, 0), at)) {
        press_scrubber(ui);
    } else if (area_holds(layout->tabs, at)) {
        branches_press(ui);
    } else if (!press_bar(ui, roll_row_bar(ui), DRAG_ROW_BAR)) {
        press_bar(ui, roll_column_bar(ui), DRAG_COLUMN_BAR);
    }
}

static vec2 on_game(const panels *ui, vec2 at) {
    rect area = ui->layout.game;
    float unit = ui->session->game->size.x / area.width;
    return (vec2){(at.x - area.x) * unit, (at.y - area.y) * unit};
}

bool panels_pointer_down(panels *ui, vec2 at, pointer_button button, unsigned modifiers) {
    pointer_end_drag(ui);
    ui->pointer = at;
    ui->resting = -1;
    bool primary = button == POINTER_PRIMARY;
    button_id pressed = buttons_at(ui, at);
    if (panels_asking(ui)) {
        if (primary) {
            prompt_press(ui);
        }
    } else if (ui->picker.picking.chosen) {
        picker_press(&ui->picker, at);
    } else if (ui->entry.kind != TYPING_NOTHING) {
        entry_confirm(ui);
    } else if (ui->helping) {
        help_press(ui, button);
    } else if (primary && session_offer_click(ui->session, on_game(ui, at))) {
        return true;
    } else if (area_holds(ui->layout.game, at)) {
        return primary && ghost_press(ui);
    } else if (area_holds(ui->layout.rows, at) || area_holds(ui->layout.heading, at)) {
        roll_press(ui, button, modifiers);
    } else if (pressed == BUTTON_PATTERN && !primary) {
        entry_begin_pattern(ui);
    } else if (pressed != BUTTON_COUNT && primary) {
        panels_run(ui, buttons_command(pressed));
    } else if (area_holds(ui->layout.drawer, at)) {
        press_drawer(ui, button);
    } else if (primary) {
        press_panel(ui);
    }
    return true;
}

static bool place_pointer(panels *ui, vec2 at) {
    if (at.x == ui->pointer.x && at.y == ui->pointer.y) {
        return false;
    }
    /* A hand on the wheel is never quite still, so only a new cell counts. */
    if (roll_frame_at(ui, at) != roll_frame_at(ui, ui->pointer) ||
        roll_column_at(ui, at) != roll_column_at(ui, ui->pointer)) {
        ui->roll.wheel_scrolls = false;
    }
    ui->pointer = at;
    ui->resting = 0;
    return true;
}

void panels_pointer_move(panels *ui, vec2 at) {
    if (place_pointer(ui, at)) {
        continue_drag(ui);
    }
}

void panels_pointer_up(panels *ui) {
    roll_release(ui);
    pointer_end_drag(ui);
}

void panels_wheel(panels *ui, vec2 at, vec2 notches, unsigned modifiers) {
    place_pointer(ui, at);
    ui->resting = 0;
    if (ui->picker.picking.chosen) {
        picker_scroll(&ui->picker, -3.0 * notches.y);
    } else if (panels_want_keyboard(ui) && ui->entry.kind != TYPING_SEARCH) {
        return;
    } else if (ui->helping) {
        help_scroll(ui, -notches.y * 3 * THEME_ROW);
    } else if (ui->inspector.open && area_holds(ui->inspector.area, at)) {
        inspector *view = &ui->inspector;
        inspector_scroll_to(view, view->top + whole_steps(&view->wheel, -3.0 * notches.y));
    } else if (ui->drawer == DRAWER_COSTS && area_holds(ui->layout.drawer, at)) {
        costs_scroll_to(&ui->costs,
                        ui->costs.top + whole_steps(&ui->costs.wheel, -3.0 * notches.y));
    } else if (area_holds(ui->layout.drawer, at)) {
        markers_scroll_to(ui, ui->markers.top + whole_steps(&ui->markers.wheel, -3.0 * notches.y));
    } else if (area_holds(ui->layout.tabs, at)) {
        branches_scroll(ui, whole_steps(&ui->roll.wheel, notches.x - notches.y));
    } else if (area_holds(ui->layout.roll, at)) {
        roll_wheel(ui, notches, modifiers);
        continue_drag(ui);
    }
}

/* A drag above or below the rows scrolls them: the further out, the faster. */
void pointer_update(panels *ui, double seconds) {
    ui->resting += seconds;
    drop_overtaken_drag(ui);
    if (ui->drag.kind != DRAG_PAINT && ui->drag.kind != DRAG_SELECT) {
        return;
    }
    rect rows = ui->layout.rows;
    double beyond = ui->pointer.y - length_between(ui->pointer.y, rows.y, rows.y + rows.height);
    if (beyond != 0) {
        double pace = copysign(10 + beyond * beyond / 20, beyond);
        roll_scroll_to(ui, ui->roll.top + whole_steps(&ui->roll.wheel, pace * fmin(seconds, 0.1)));
        roll_drag(ui);
    }
}
