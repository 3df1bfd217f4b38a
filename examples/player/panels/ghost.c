/* A stored click, shown where it lands on the game. */
#include "internal.h"

#include <math.h>
#include <stdio.h>

#define RADIUS 13.0F

enum {
    LINGERING_FRAMES = 20
};

static float game_scale(const panels *ui) {
    return ui->layout.game.width / ui->session->game->size.x;
}

static vec2 in_window(const panels *ui, vec2 click) {
    rect area = ui->layout.game;
    return (vec2){area.x + click.x * game_scale(ui), area.y + click.y * game_scale(ui)};
}

/* The click being dragged, or else the hovered row's, the selection's or the playhead's. */
static tas_frame ghost_frame(const panels *ui, vec2 *click) {
    drag_kind kind = ui->drag.kind;
    bool hovering = area_holds(ui->layout.rows, pointer_hovering(ui));
    const tas_frame frames[] = {
        kind >= DRAG_NUMBER && kind <= DRAG_GHOST ? ui->drag.frame : TAS_NO_FRAME,
        hovering ? roll_frame_at(ui, ui->pointer) : TAS_NO_FRAME,
        ui->roll.selection.count == 1 ? ui->roll.selection.first : TAS_NO_FRAME,
        roll_playhead(ui),
    };
    for (size_t i = 0; i < TAS_COUNT(frames); i++) {
        if (frames[i] != TAS_NO_FRAME && edit_click(ui, frames[i], click)) {
            return frames[i];
        }
    }
    return TAS_NO_FRAME;
}

/* While recording, a press on the game is a new click, wherever it lands. */
bool ghost_press(panels *ui) {
    const session *shown = ui->session;
    vec2 click = {0, 0};
    tas_frame frame = ghost_frame(ui, &click);
    vec2 at = in_window(ui, click);
    vec2 offset = {ui->pointer.x - at.x, ui->pointer.y - at.y};
    if (frame == TAS_NO_FRAME || !shown->paused || shown->recording || session_locked(shown) ||
        hypotf(offset.x, offset.y) > RADIUS + 4) {
        return false;
    }
    tas_movie_begin_group(shown->movie);
    ui->drag = (pointer_drag){.kind = DRAG_GHOST, .start = offset, .frame = frame};
    return true;
}

void ghost_drag(panels *ui) {
    rect area = ui->layout.game;
    vec2 click = {(ui->pointer.x - ui->drag.start.x - area.x) / game_scale(ui),
                  (ui->pointer.y - ui->drag.start.y - area.y) / game_scale(ui)};
    edit_place_click(ui, (frame_range){ui->drag.frame, 1}, click);
}

static void draw_ring(canvas *pen, vec2 at, float radius, float opacity) {
    const float turn = 6.2831853F;
    canvas_circle(pen, at, radius, color_fade(THEME_ACCENT, 0.25F * opacity));
    canvas_arc(pen, at, radius, 0, turn, 4.5F, color_fade(THEME_INK, 0.6F * opacity));
    canvas_arc(pen, at, radius, 0, turn, 2, color_fade(THEME_PLAYHEAD, opacity));
    canvas_circle(pen, at, 3.5F, color_fade(THEME_INK, 0.6F * opacity));
    canvas_circle(pen, at, 2, color_fade(THEME_PLAYHEAD, opacity));
}

static void draw_caption(const panels *ui, canvas *pen, vec2 at, tas_frame frame) {
    char text[48];
    snprintf(text, sizeof text, "frame %s", label_count(frame).text);
    text_style style = label_style(THEME_SMALL, THEME_TEXT, FACE_REGULAR, ALIGN_CENTER);
    rect room = area_inset(ui->layout.game, 4, 4);
    rect tag = {0, at.y + RADIUS + 6, canvas_text_size(pen, style, text).x + 16, 20};
    tag.x = length_between(at.x - tag.width / 2, room.x, room.x + room.width - tag.width);
    if (tag.y + tag.height > room.y + room.height) {
        tag.y = at.y - RADIUS - 6 - tag.height;
    }
    canvas_rect(pen, tag, 10, THEME_VEIL);
    canvas_text(pen, area_center(tag), style, text);
}

/* A click lasts one frame, too short to see in playback, so it leaves a ripple. */
static void draw_ripples(const panels *ui, canvas *pen) {
    tas_frame playhead = roll_playhead(ui);
    for (tas_frame age = 1; age < LINGERING_FRAMES && age <= playhead; age++) {
        vec2 click;
        if (edit_click(ui, playhead - age, &click)) {
            float share = (float)age / LINGERING_FRAMES;
            draw_ring(pen, in_window(ui, click), RADIUS * (1 + share), 0.8F * (1 - share));
            return;
        }
    }
}

void ghost_draw(const panels *ui, canvas *pen) {
    canvas_push_clip(pen, ui->layout.game);
    if (!ui->session->recording && !ui->session->paused) {
        draw_ripples(ui, pen);
    }
    vec2 click = {0, 0};
    tas_frame frame = ghost_frame(ui, &click);
    if (frame != TAS_NO_FRAME) {
        draw_ring(pen, in_window(ui, click), RADIUS, 1);
        if (ui->session->paused) {
            draw_caption(ui, pen, in_window(ui, click), frame);
        }
    }
    canvas_pop(pen);
}
