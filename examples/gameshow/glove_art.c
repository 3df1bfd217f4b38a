#include "glove_art.h"

#include "vector.h"

enum {
    SLEEVE_POINTS = 24
};

static void draw_sleeve(canvas *pen, const glove_pose *pose) {
    vec2 back = {cosf(pose->angle), sinf(pose->angle)};
    vec2 wrist = vec2_along(pose->palm, back, 56);
    vec2 elbow = vec2_along(pose->palm, back, 210);
    vec2 points[SLEEVE_POINTS];
    for (int index = 0; index < SLEEVE_POINTS; index++) {
        float share = (float)index / (SLEEVE_POINTS - 1);
        points[index] =
            vec2_mix(vec2_mix(wrist, elbow, share), vec2_mix(elbow, pose->shoulder, share), share);
    }
    canvas_polyline(pen, points, SLEEVE_POINTS, 40, INK);
    canvas_polyline(pen, points, SLEEVE_POINTS, 33, TANGERINE);
}

/* Twice over: fat in ink, then thin in white. */
static void draw_fingers(canvas *pen, float curl, float seconds, float outline, color fill) {
    for (int finger = 0; finger < 4; finger++) {
        float spread = (float)finger - 1.5F;
        float drum = 5 * sinf(seconds * 9 + (float)finger * 1.2F);
        float reach = 30 + (28 - 5 * fabsf(spread) + drum) * (1 - curl);
        vec2 knuckle = {-12, 14 * spread};
        vec2 tip = {-reach, (21 - 6 * curl) * spread};
        canvas_line(pen, knuckle, tip, 15 + outline, fill);
    }
    canvas_line(pen, (vec2){12, -16}, (vec2){-2 - 8 * curl, -50 + 16 * curl}, 17 + outline, fill);
    canvas_circle(pen, (vec2){4, 0}, 30 + outline / 2, fill);
    canvas_line(pen, (vec2){38, -19}, (vec2){38, 19}, 15 + outline, fill);
}

void draw_glove(canvas *pen, const glove_pose *pose, float seconds) {
    static const vec2 wounds[] = {{4, 10}, {-28, -22}, {12, -16}, {-28, 22}, {-8, -6}, {20, 14}};
    draw_sleeve(pen, pose);
    canvas_push(pen, pose->palm, pose->angle, (vec2){1 + 0.2F * pose->flash, 1});
    draw_fingers(pen, pose->curl, seconds, 7, INK);
    draw_fingers(pen, pose->curl, seconds, 0, color_mix(WHITE, CHERRY, 0.8F * pose->flash));
    for (int seam = -1; seam <= 1; seam++) {
        canvas_line(pen, (vec2){-6, 12 * (float)seam}, (vec2){15, 9 * (float)seam}, 2.5F, STEEL);
    }
    canvas_line(pen, (vec2){30, -18}, (vec2){30, 18}, 2.5F, INK);
    canvas_circle(pen, (vec2){39, 8}, 4, GOLD);
    for (int wound = 0; wound < pose->plasters && wound < (int)TAS_COUNT(wounds); wound++) {
        canvas_push(pen, wounds[wound], 0.7F + 1.3F * (float)wound, (vec2){1, 1});
        canvas_rect(pen, (rect){-13, -5, 26, 10}, 4, TANGERINE);
        canvas_rect(pen, (rect){-4, -4, 8, 8}, 1, CREAM);
        canvas_pop(pen);
    }
    canvas_pop(pen);
}

static void draw_eraser(canvas *pen, vec2 at, float share) {
    for (int crumb = 0; crumb < 18; crumb++) {
        float age = fmodf(2 * share + scatter(crumb, 7), 1);
        vec2 fall = {at.x + 150 * (scatter(crumb, 8) - 0.5F) * age, at.y + 110 * age * age};
        canvas_circle(pen, fall, 4 * (1 - age), PINK);
    }
    canvas_push(pen, at, -0.5F, (vec2){1, 1});
    canvas_rect(pen, (rect){-39, -23, 78, 46}, 10, INK);
    canvas_rect(pen, (rect){-36, -20, 72, 40}, 8, PINK);
    canvas_rect(pen, (rect){0, -20, 36, 40}, 4, SKY);
    canvas_pop(pen);
}

void draw_rewinding_hand(const scene_view *view, const timeline_grip *grip, glove_pose rest,
                         rect piano_roll, rect playhead_row) {
    float share = grip_progress(grip);
    float middle = area_center(piano_roll).x;
    float row =
        fminf(fmaxf(area_center(playhead_row).y, piano_roll.y), piano_roll.y + piano_roll.height);
    glove_pose pose = rest;
    vec2 hold = {middle + 24, row - 20};
    float held = 1;
    pose.plasters = grip->wounds;
    pose.flash = 0;
    if (grip->act == HAND_REACHING) {
        held = ease_in_out(share);
    } else if (grip->act == HAND_DRAGGING) {
        canvas_rect_outline(view->canvas, playhead_row, 3, 3, CHERRY);
        hold.y -= 26 * fabsf(sinf(4 * PI * share));
    } else if (grip->act == HAND_ERASING) {
        hold.x += 0.25F * piano_roll.width * sinf(8 * PI * share);
        hold.y += 70 * sinf(PI * share);
        draw_eraser(view->canvas, (vec2){hold.x - 44, hold.y + 34}, share);
    } else {
        held = 1 - ease_in_out(share);
    }
    pose.palm = vec2_mix(rest.palm, hold, held);
    pose.angle = rest.angle + (-0.65F - rest.angle) * held;
    pose.curl = progress(held, 0.8F, 1) * 0.8F;
    draw_glove(view->canvas, &pose, view->time);
}

void draw_tape(canvas *pen, rect piano_roll, float share, const char *words) {
    float half = piano_roll.width / 2 + 20;
    rect shown = piano_roll;
    shown.width *= ease_in_out(share);
    canvas_push_clip(pen, shown);
    canvas_push(pen, (vec2){area_center(piano_roll).x, piano_roll.y + piano_roll.height - 56},
                -0.12F, (vec2){1, 1});
    canvas_rect(pen, (rect){-half, -16, 2 * half, 42}, 0, SHADE);
    canvas_rect(pen, (rect){-half, -21, 2 * half, 42}, 0, GOLD);
    for (int dash = 0; 24 * (float)dash < 2 * half; dash++) {
        canvas_rect(pen, (rect){24 * (float)dash - half, -17, 12, 4}, 0, INK);
        canvas_rect(pen, (rect){24 * (float)dash - half + 12, 13, 12, 4}, 0, INK);
    }
    text_style style = {.size = 17, .color = INK, .face = FACE_BOLD, .align = ALIGN_CENTER};
    canvas_text(pen, (vec2){0, 0}, style, words);
    canvas_pop(pen);
    canvas_pop(pen);
}
