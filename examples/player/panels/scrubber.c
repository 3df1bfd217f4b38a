/* The whole movie in one bar. Its cost is bounded, however long the movie is. */
#include "internal.h"

#include <math.h>

#define SNAP 4.0F /* points within which a marker takes a press */

/* Finding the inputs may read all of a movie's bytes, for each picture. */
#define MOST_BYTES_SEARCHED 4e6

static double span(const panels *ui) {
    return fmax((double)session_length(ui->session), 1);
}

static float place_of(const panels *ui, tas_frame frame) {
    rect area = ui->layout.scrubber;
    return area.x + area.width * (float)fmin((double)frame / span(ui), 1);
}

static tas_frame frame_under(const panels *ui, float x) {
    rect area = ui->layout.scrubber;
    double share = length_between((x - area.x) / area.width, 0, 1);
    return (tas_frame)round(share * (double)session_length(ui->session));
}

static rect track_area(const panels *ui) {
    rect area = ui->layout.scrubber;
    return (rect){area.x, area_center(area).y - 4, area.width, 8};
}

/* The first marker at or after a frame and inside the movie, or TAS_NO_FRAME. */
static tas_frame marker_from(const panels *ui, tas_frame frame) {
    tas_frame found =
        tas_movie_marker_frame(ui->session->movie, session_markers_before(ui->session, frame));
    return found <= session_length(ui->session) ? found : TAS_NO_FRAME;
}

tas_frame scrubber_frame_at(const panels *ui, vec2 at) {
    tas_frame marker = marker_from(ui, frame_under(ui, at.x - SNAP));
    bool on_pins = at.y >= ui->layout.scrubber.y && at.y < track_area(ui).y;
    if (on_pins && marker != TAS_NO_FRAME && fabsf(place_of(ui, marker) - at.x) <= SNAP) {
        return marker;
    }
    return frame_under(ui, at.x);
}

/* Lag frames are left out: sampled, they would only flicker. */
static color color_at(const panels *ui, float x) {
    uint32_t marks = tas_timeline_marks(ui->session->timeline, frame_under(ui, x));
    color tint = roll_mark_color(marks & ~(uint32_t)(TAS_MARK_LAG | TAS_MARK_PAST_END));
    return tint == THEME_STALE ? THEME_DISABLED : tint;
}

static void draw_track(const panels *ui, canvas *pen) {
    rect track = track_area(ui);
    int width = (int)track.width;
    int start = 0;
    color run = color_at(ui, track.x);
    canvas_circle(pen, area_left(track, 0), track.height / 2, run);
    for (int x = 2; x < width; x += 2) {
        color next = color_at(ui, track.x + (float)x);
        if (next != run) {
            canvas_rect(pen,
                        (rect){track.x + (float)start, track.y, (float)(x - start), track.height},
                        0, run);
            start = x;
            run = next;
        }
    }
    canvas_circle(pen, area_right(track, 0), track.height / 2, run);
    area_cut_left(&track, (float)start);
    canvas_rect(pen, track, 0, run);
}

static void draw_markers(const panels *ui, canvas *pen) {
    float y = track_area(ui).y - 3;
    for (tas_frame frame = marker_from(ui, 0); frame != TAS_NO_FRAME;) {
        float x = place_of(ui, frame);
        const vec2 pin[] = {
            {x - 4, y - 10}, {x + 4, y - 10}, {x + 4, y - 5}, {x, y}, {x - 4, y - 5}};
        canvas_polygon(pen, pin, TAS_COUNT(pin), THEME_MARKER);
        frame = marker_from(ui, index_between(frame_under(ui, x + 3), frame + 1, INT64_MAX));
    }
}

static void draw_inputs(const panels *ui, canvas *pen) {
    const tas_movie *movie = ui->session->movie;
    if (span(ui) * (double)ui->session->game->input_size > MOST_BYTES_SEARCHED) {
        return;
    }
    for (tas_frame frame = tas_movie_next_input(movie, -1); frame != TAS_NO_FRAME;) {
        float x = floorf(place_of(ui, frame));
        canvas_rect(pen, (rect){x, track_area(ui).y + 10, 1, 4}, 0, color_fade(THEME_ACCENT, 0.7F));
        frame = tas_movie_next_input(movie,
                                     index_between(frame_under(ui, x + 3) - 1, frame, INT64_MAX));
        frame = x + 3 < area_right(ui->layout.scrubber, 0).x ? frame : TAS_NO_FRAME;
    }
}

static void draw_range(const panels *ui, canvas *pen, frame_range range, color tint) {
    float from = place_of(ui, range.first);
    float width = fmaxf(place_of(ui, range.first + range.count) - from, 3);
    canvas_rect(pen, (rect){from, track_area(ui).y + 18, width, 3}, 1.5F, tint);
}

void scrubber_draw(const panels *ui, canvas *pen) {
    const session *shown = ui->session;
    draw_track(ui, pen);
    draw_inputs(ui, pen);
    draw_markers(ui, pen);
    draw_range(ui, pen, (frame_range){ui->roll.top, roll_rows_in_sight(ui)}, THEME_DISABLED);
    if (ui->roll.selection.count > 0) {
        draw_range(ui, pen, ui->roll.selection, THEME_ACCENT);
    }
    vec2 knob = {place_of(ui, roll_playhead(ui)), area_center(track_area(ui)).y};
    if (shown->seeking.active) {
        canvas_circle(pen, (vec2){place_of(ui, session_frame(shown)), knob.y}, 3, THEME_PLAYHEAD);
    }
    bool lit =
        ui->drag.kind == DRAG_SCRUBBER || area_holds(ui->layout.scrubber, pointer_hovering(ui));
    float radius = lit ? 8.0F : 7.0F;
    canvas_circle(pen, knob, radius + 2, THEME_PANEL);
    canvas_circle(pen, knob, radius, session_locked(shown) ? THEME_LOCKED : THEME_PLAYHEAD);
}
