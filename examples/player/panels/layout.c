/* Where everything goes, in whole points so that edges stay sharp. */
#include "internal.h"

#include <math.h>
#include <string.h>

#define TITLE_HEIGHT 34.0F
#define GUTTER 34.0F /* of the frame column, beside the number */
#define NOTE_ROOM 110.0F

static rect square_in(rect area, float side) {
    vec2 center = area_center(area);
    return (rect){floorf(center.x - side / 2), floorf(center.y - side / 2), side, side};
}

static float frame_number_width(const panels *ui) {
    tas_frame highest = session_length(ui->session) + 200;
    highest = index_between(ui->roll.top + 200, highest, INT64_MAX);
    return ceilf(fmaxf((float)strlen(label_count(highest).text), 5) * THEME_LETTER);
}

static void arrange_toolbar(window_layout *layout) {
    const float divider = 9;
    rect rest = area_inset(layout->toolbar, 6, 0);
    float pitch = fminf(floorf((rest.width - 3 * divider) / (BUTTON_RETURN + 1)), 32);
    for (button_id which = BUTTON_UNDO; which < BUTTON_RETURN; which++) {
        if (which == BUTTON_INSERT || which == BUTTON_SELECT_ALL || which == BUTTON_MARKER) {
            area_cut_left(&rest, divider);
        }
        layout->buttons[which] = square_in(area_cut_left(&rest, pitch), fminf(pitch, 28));
    }
    layout->buttons[BUTTON_RETURN] = square_in(area_cut_right(&rest, pitch), fminf(pitch, 28));
}

static void arrange_roll(panels *ui, rect area) {
    window_layout *layout = &ui->layout;
    layout->roll = area;
    layout->tabs = area_inset(area_cut_top(&area, 38), 6, 6);
    layout->buttons[BUTTON_NEW_BRANCH] = square_in(area_cut_right(&layout->tabs, 32), 26);
    layout->toolbar = area_cut_top(&area, 36);
    arrange_toolbar(layout);
    layout->legend = area_cut_bottom(&area, 28);
    area = area_inset(area, 1, 0);
    layout->heading = area_cut_top(&area, 24);
    layout->row_track = area_cut_right(&area, THEME_BAR);

    float numbers = frame_number_width(ui) + GUTTER;
    columns_fit(&ui->columns, area.width - numbers - NOTE_ROOM);
    bool overflows = ui->columns.width > area.width - numbers;
    layout->column_track = area_cut_bottom(&area, overflows ? THEME_BAR : 0);
    area_cut_left(&layout->column_track, numbers);
    layout->rows = area;
    layout->numbers = area_cut_left(&area, numbers);
    layout->cells = area;
    roll_scroll_across(ui, ui->roll.left);
}

static void arrange_transport(panels *ui, rect area) {
    window_layout *layout = &ui->layout;
    layout->transport = area;
    area = area_inset(area, 8, 0);
    for (button_id which = BUTTON_START; which <= BUTTON_RECORD; which++) {
        bool large = which == BUTTON_PLAY;
        layout->buttons[which] = square_in(area_cut_left(&area, large ? 42 : 30), large ? 34 : 28);
    }
    area_cut_left(&area, 8);
    layout->buttons[BUTTON_SLOWER] = square_in(area_cut_left(&area, 24), 24);
    layout->speed = area_cut_left(&area, 42);
    layout->buttons[BUTTON_FASTER] = square_in(area_cut_left(&area, 24), 24);
    layout->clock = area_cut_right(&area, 2 * frame_number_width(ui) + 44);
    layout->scrubber = area_inset(area, 16, 4);
}

/* The piano roll gets what its columns want, within reason, and whatever the game cannot use. */
static float side_width(panels *ui, rect area) {
    vec2 size = ui->session->game->size;
    columns_fit(&ui->columns, 0);
    float wanted = ui->columns.width + frame_number_width(ui) + GUTTER + THEME_BAR + 2;
    float spare = area.width - THEME_GAP - (area.height - TITLE_HEIGHT - 8) * size.x / size.y;
    float least = length_between(area.width * 0.33F, 352, 420);
    return ceilf(length_between(fmaxf(wanted, fminf(spare, 560)), least, area.width * 0.46F));
}

static void arrange_stage(panels *ui, rect area) {
    window_layout *layout = &ui->layout;
    layout->title = area_cut_top(&area, TITLE_HEIGHT);
    for (button_id which = BUTTON_HELP; which >= BUTTON_NEW; which--) {
        area_cut_right(&layout->title, which == BUTTON_SAVE_AS ? 9 : 0);
        layout->buttons[which] = square_in(area_cut_right(&layout->title, 28), 28);
    }
    area_cut_top(&area, 8);
    vec2 size = ui->session->game->size;
    float scale = fminf(area.width / size.x, area.height / size.y);
    vec2 fitted = {roundf(size.x * scale), roundf(size.y * scale)};
    layout->game = (rect){area.x + floorf((area.width - fitted.x) / 2),
                          area.y + floorf((area.height - fitted.y) / 2), fitted.x, fitted.y};
}

/* Pinned values get room of their own. */
static void arrange_drawer(panels *ui, rect *side) {
    window_layout *layout = &ui->layout;
    float pinned = ui->drawer == DRAWER_INSPECTOR ? (float)ui->inspector.pin_count * THEME_ROW : 0;
    float height = floorf(fminf(side->height * 0.38F + pinned, side->height * 0.6F));
    layout->drawer = area_cut_bottom(side, ui->drawer == DRAWER_SHUT ? 0 : height);
    area_cut_bottom(side, ui->drawer == DRAWER_SHUT ? 0 : THEME_GAP);
    if (ui->drawer == DRAWER_INSPECTOR) {
        inspector_place(&ui->inspector, layout->drawer);
    }
    ui->costs.area = layout->drawer;
    rect heading = area_inset(layout->drawer, 6, 0);
    heading.height = DRAWER_HEADING;
    for (button_id which = BUTTON_NEXT_MARKER; which >= BUTTON_PREVIOUS_MARKER; which--) {
        layout->buttons[which] =
            square_in(area_cut_right(&heading, 28), ui->drawer == DRAWER_MARKERS ? 26 : 0);
    }
}

void layout_arrange(panels *ui) {
    rect area = area_inset(ui->layout.window, THEME_GAP, 0);
    area_cut_top(&area, THEME_GAP);
    rect status = ui->layout.status = area_cut_bottom(&area, 32);
    ui->layout.meter = area_cut_right(&status, 360);
    arrange_transport(ui, area_cut_bottom(&area, 52));
    area_cut_bottom(&area, THEME_GAP);
    rect side = area_cut_right(&area, side_width(ui, area));
    area_cut_right(&area, THEME_GAP);
    arrange_stage(ui, area);
    arrange_drawer(ui, &side);
    arrange_roll(ui, side);
}

void panels_resize(panels *ui, vec2 window) {
    ui->layout.window = (rect){0, 0, length_between(window.x, PANELS_MIN_WIDTH, 32768),
                               length_between(window.y, PANELS_MIN_HEIGHT, 32768)};
    ui->picker.window = ui->layout.window;
    layout_arrange(ui);
    help_scroll(ui, 0);
    ui->seen_branch = SIZE_MAX;
    if (ui->roll.following) {
        roll_follow(ui);
    }
}

void layout_open_drawer(panels *ui, drawer_kind kind) {
    if (kind != ui->drawer) {
        ui->drawer = kind;
        ui->costs.rest = 0;
        ui->markers.seen_passed = SIZE_MAX;
        inspector_set_open(&ui->inspector, kind == DRAWER_INSPECTOR);
        panels_resize(ui, (vec2){ui->layout.window.width, ui->layout.window.height});
    }
}
