/* Pip, who wears a timeline as a scarf. */
#include "art.h"

#include <math.h>

#define SKIN 0xE8A877FFU

contestant_mood contestant_mood_now(const show_state *show) {
    if (show->phase == PHASE_FAILED) {
        return CONTESTANT_UPSET;
    }
    if (show->cheering) {
        return CONTESTANT_HAPPY;
    }
    return show->hint_frames > 0 ? CONTESTANT_THINKING : CONTESTANT_CALM;
}

static void draw_eye(const scene_view *view, float side, contestant_mood mood) {
    canvas *canvas = view->canvas;
    vec2 lens = {12 * side, 1};
    canvas_circle(canvas, lens, 11.5F, INK);
    canvas_circle(canvas, lens, 9.3F, WHITE);
    bool blinking = fmodf(view->time, 3.7F) > 3.58F;
    if (mood == CONTESTANT_HAPPY) {
        canvas_arc(canvas, (vec2){lens.x, 4}, 5, -PI + 0.2F, -0.2F, 2.5F, INK);
    } else if (blinking) {
        canvas_line(canvas, (vec2){lens.x - 5, 2}, (vec2){lens.x + 5, 2}, 2.5F, INK);
    } else {
        vec2 pupil =
            mood == CONTESTANT_THINKING ? (vec2){lens.x - 3, -3} : (vec2){lens.x - 1.5F, 1};
        canvas_circle(canvas, pupil, mood == CONTESTANT_UPSET ? 2.4F : 4.2F, INK);
        canvas_circle(canvas, (vec2){pupil.x + 1.4F, pupil.y - 1.4F}, 1.2F, WHITE);
    }
    if (mood == CONTESTANT_UPSET || mood == CONTESTANT_DETERMINED) {
        float tilt = mood == CONTESTANT_UPSET ? -3 : 3;
        canvas_line(canvas, (vec2){4 * side, -11 + tilt}, (vec2){20 * side, -11 - tilt}, 3.5F, INK);
    }
}

static void draw_mouth(canvas *canvas, contestant_mood mood) {
    if (mood == CONTESTANT_HAPPY) {
        draw_segment(canvas, (vec2){0, 15}, (vec2){10, 11}, 0, PI, INK);
        canvas_ellipse(canvas, (vec2){0, 22}, (vec2){5, 2.8F}, PINK);
    } else if (mood == CONTESTANT_UPSET) {
        draw_segment(canvas, (vec2){0, 24}, (vec2){8, 8}, -PI, 0, INK);
    } else if (mood == CONTESTANT_CALM) {
        canvas_arc(canvas, (vec2){0, 12}, 9, 0.7F, PI - 0.7F, 2.5F, INK);
    } else {
        canvas_line(canvas, (vec2){-5, 20}, (vec2){6, 18}, 2.5F, INK);
    }
}

void draw_contestant_head(const scene_view *view, vec2 center, float scale, contestant_mood mood) {
    static const vec2 curls[] = {{-24, -12}, {-16, -24}, {0, -28}, {16, -24}, {24, -12}};
    canvas *canvas = view->canvas;
    float tilt = (mood == CONTESTANT_THINKING ? 0.15F : 0) + 0.04F * sinf(view->time * 2.4F);
    canvas_push(canvas, center, tilt, (vec2){scale, scale});
    for (size_t curl = 0; curl < TAS_COUNT(curls); curl++) {
        canvas_circle(canvas, curls[curl], 14.5F, INK);
    }
    canvas_circle(canvas, (vec2){0, 0}, 32.5F, INK);
    for (size_t curl = 0; curl < TAS_COUNT(curls); curl++) {
        canvas_circle(canvas, curls[curl], 12, CHERRY);
    }
    canvas_ellipse(canvas, (vec2){0, 3}, (vec2){29, 27}, SKIN);
    canvas_circle(canvas, (vec2){-11, -24}, 9, CHERRY);
    canvas_circle(canvas, (vec2){4, -25}, 10, CHERRY);
    canvas_circle(canvas, (vec2){-19, 16}, 4.5F, color_fade(CHERRY, 0.35F));
    canvas_circle(canvas, (vec2){19, 16}, 4.5F, color_fade(CHERRY, 0.35F));
    draw_eye(view, -1, mood);
    draw_eye(view, 1, mood);
    draw_mouth(canvas, mood);
    canvas_pop(canvas);
}

static void draw_scarf(canvas *canvas, float time) {
    vec2 points[8];
    for (int point = 0; point < 8; point++) {
        float along = (float)point;
        points[point] =
            (vec2){12 + along * 5.5F, -66 + along * (4 + 1.1F * sinf(time * 4 - along))};
    }
    canvas_polyline(canvas, points, TAS_COUNT(points), 14, INK);
    for (int stripe = 6; stripe >= 0; stripe--) {
        canvas_line(canvas, points[stripe], points[stripe + 1], 10, stripe % 2 ? CREAM : MINT);
    }
    canvas_line(canvas, (vec2){-17, -67}, (vec2){17, -67}, 15, INK);
    canvas_line(canvas, (vec2){-17, -67}, (vec2){17, -67}, 11, MINT);
}

void draw_contestant(const scene_view *view, vec2 feet, float scale, contestant_mood mood) {
    canvas *canvas = view->canvas;
    bool happy = mood == CONTESTANT_HAPPY;
    float hop = happy ? 14 * fabsf(sinf(view->time * 7)) : 0;
    canvas_ellipse(canvas, feet, (vec2){(32 - hop / 2) * scale, 7 * scale}, SHADE);
    canvas_push(canvas, (vec2){feet.x, feet.y - hop * scale}, 0, (vec2){scale, scale});
    for (int side = -1; side <= 1; side += 2) {
        float out = (float)side;
        vec2 hand = happy ? (vec2){44 * out, -88} : (vec2){31 * out, -34};
        canvas_line(canvas, (vec2){10 * out, -28}, (vec2){10 * out, -8}, 12, INK);
        canvas_ellipse(canvas, (vec2){13 * out, -5}, (vec2){13, 7.5F}, INK);
        canvas_ellipse(canvas, (vec2){13 * out, -5}, (vec2){10.5F, 5}, GOLD);
        canvas_line(canvas, (vec2){18 * out, -58}, hand, 15, INK);
        canvas_line(canvas, (vec2){18 * out, -58}, hand, 10, SKY);
        canvas_circle(canvas, hand, 5.5F, SKIN);
    }
    canvas_rect(canvas, (rect){-24, -74, 48, 52}, 15, INK);
    canvas_rect(canvas, (rect){-21.5F, -71.5F, 43, 47}, 13, SKY);
    canvas_polygon(canvas, (vec2[]){{-12, -43}, {-1, -50}, {-1, -36}}, 3, WHITE);
    canvas_polygon(canvas, (vec2[]){{-1, -43}, {10, -50}, {10, -36}}, 3, WHITE);
    draw_scarf(canvas, view->time);
    draw_contestant_head(view, (vec2){0, -100 + sinf(view->time * 3)}, 1, mood);
    canvas_pop(canvas);
}
