/* Things that several scenes put on the stage. */
#include "art.h"

#include <math.h>
#include <stdio.h>

enum {
    SEGMENT_CORNERS = 24,
    LETTERS_PER_FRAME = 2
};

static rect grown(rect area, float by) {
    return (rect){area.x - by, area.y - by, area.width + 2 * by, area.height + 2 * by};
}

static rect lowered(rect area, float by) {
    return (rect){area.x, area.y + by, area.width, area.height};
}

static vec2 polar(vec2 center, float radius, float angle) {
    return (vec2){center.x + radius * cosf(angle), center.y + radius * sinf(angle)};
}

void draw_label(canvas *canvas, vec2 center, float size, color fill, const char *text) {
    text_style style = {size, fill, FACE_BOLD, ALIGN_CENTER, .shadow = SHADE};
    canvas_text(canvas, center, style, text);
}

void draw_star(canvas *canvas, vec2 center, float radius, float angle, color fill) {
    vec2 corners[10];
    for (int corner = 0; corner < 10; corner++) {
        float reach = corner % 2 ? radius * 0.46F : radius;
        corners[corner] = polar(center, reach, angle + (float)corner * PI / 5 - PI / 2);
    }
    canvas_polygon(canvas, corners, TAS_COUNT(corners), fill);
}

void draw_segment(canvas *canvas, vec2 center, vec2 radii, float from, float to, color fill) {
    vec2 corners[SEGMENT_CORNERS];
    for (int corner = 0; corner < SEGMENT_CORNERS; corner++) {
        float angle = from + (to - from) * (float)corner / (SEGMENT_CORNERS - 1);
        corners[corner] =
            (vec2){center.x + radii.x * cosf(angle), center.y + radii.y * sinf(angle)};
    }
    canvas_polygon(canvas, corners, SEGMENT_CORNERS, fill);
}

void draw_burst(canvas *canvas, vec2 center, float radius, float share, color fill) {
    if (share < 0 || share >= 1) {
        return;
    }
    float head = 1 - (1 - share) * (1 - share);
    for (int spark = 0; spark < 12; spark++) {
        float angle = (float)spark * PI / 6;
        float reach = spark % 2 ? radius : radius * 0.7F;
        canvas_line(canvas, polar(center, reach * share, angle), polar(center, reach * head, angle),
                    1 + 5 * (1 - share), color_fade(fill, 2 - 2 * share));
    }
}

static void draw_bulbs(const scene_view *view, vec2 from, vec2 to, int *bulb) {
    int count = (int)((fabsf(to.x - from.x) + fabsf(to.y - from.y)) / 26) + 1;
    for (int index = 0; index < count; index++, ++*bulb) {
        float share = (float)index / (float)count;
        vec2 at = {from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
        bool lit = (*bulb + (int)(view->time * 6)) % 3 == 0;
        if (lit) {
            canvas_glow(view->canvas, at, 13, color_fade(CREAM, 0.7F));
        }
        canvas_circle(view->canvas, at, 3.6F, lit ? WHITE : GOLD);
    }
}

void draw_marquee(const scene_view *view, rect area, color fill) {
    canvas *canvas = view->canvas;
    canvas_rect(canvas, lowered(grown(area, 14), 7), 18, SHADE);
    canvas_rect(canvas, grown(area, 14), 18, GOLD);
    canvas_rect(canvas, grown(area, 12), 16, BRASS);
    canvas_rect(canvas, grown(area, 1.5F), 9, INK);
    canvas_rect(canvas, area, 8, fill);
    rect line = grown(area, 6.5F);
    vec2 corners[] = {{line.x, line.y},
                      {line.x + line.width, line.y},
                      {line.x + line.width, line.y + line.height},
                      {line.x, line.y + line.height}};
    int bulb = 0;
    for (int side = 0; side < 4; side++) {
        draw_bulbs(view, corners[side], corners[(side + 1) % 4], &bulb);
    }
}

void draw_button(const scene_view *view, rect area, color fill, const char *label, bool pressed) {
    canvas *canvas = view->canvas;
    bool pointed_at = view->player->hovering && area_holds(area, view->player->pointer);
    float radius = fminf(area.height / 5, 16);
    rect face = {area.x, area.y + (pressed ? 5.0F : 0), area.width, area.height - 6};
    canvas_rect(canvas, lowered(grown(face, 2), pressed ? 2 : 8), radius + 2, SHADE);
    canvas_rect(canvas, (rect){area.x, area.y + 6, area.width, area.height - 6}, radius,
                color_mix(fill, INK, 0.5F));
    canvas_rect(canvas, face, radius, pointed_at ? color_mix(fill, WHITE, 0.35F) : fill);
    canvas_rect(canvas, (rect){face.x + 5, face.y + 4, face.width - 10, face.height * 0.36F},
                radius * 0.7F, color_fade(WHITE, 0.25F));

    text_style style = {fminf(face.height * 0.56F, 28), INK, FACE_BOLD, ALIGN_CENTER, 0, 0};
    style.size *= fminf(1, (face.width - 20) / fmaxf(canvas_text_size(canvas, style, label).x, 1));
    canvas_text(canvas, area_center(face), style, label);
}

void draw_countdown(const scene_view *view, vec2 center, int32_t frames_left, int32_t frames) {
    canvas *canvas = view->canvas;
    float share = (float)frames_left / (float)frames;
    color urgency = share < 0.3F ? CHERRY : TEAL;
    canvas_rect(canvas, (rect){center.x - 4, center.y - 41, 8, 10}, 0, BRASS);
    canvas_rect(canvas, (rect){center.x - 9, center.y - 45, 18, 7}, 3, GOLD);
    canvas_circle(canvas, (vec2){center.x, center.y + 4}, 35, SHADE);
    canvas_circle(canvas, center, 34, GOLD);
    canvas_circle(canvas, center, 30, CREAM);
    if (frames_left > 0) {
        canvas_arc(canvas, center, 25, -PI / 2, -PI / 2 + 2 * PI * share, 6, urgency);
    }
    text_style style = {15, frames_left > 0 ? INK : CHERRY, FACE_BOLD, ALIGN_CENTER, 0, 0};
    canvas_textf(canvas, center, style, "%.2f", (double)frames_left / FRAMES_PER_SECOND);
}

static void draw_tail(canvas *canvas, rect area, vec2 speaker, float width, color fill) {
    vec2 root = {fminf(fmaxf(speaker.x, area.x + 26), area.x + area.width - 26),
                 fminf(fmaxf(speaker.y, area.y + 18), area.y + area.height - 18)};
    float angle = atan2f(speaker.y - root.y, speaker.x - root.x);
    vec2 corners[] = {polar(root, width, angle - PI / 2), polar(root, 22 + 2.4F * width, angle),
                      polar(root, width, angle + PI / 2)};
    canvas_polygon(canvas, corners, TAS_COUNT(corners), fill);
}

/* As large as fits, in rows of about equal length. */
static text_style fitted_style(canvas *canvas, rect area, const char *text) {
    text_style style = {19, INK, FACE_BOLD, ALIGN_LEFT, 0, 0};
    float room = area.width - 36;
    float length = canvas_text_size(canvas, style, text).x;
    style.wrap_width = length <= room ? 0 : fminf(room, length / 2 + 60);
    while (style.size > 12 && canvas_text_size(canvas, style, text).y > area.height - 10) {
        style.size--;
    }
    return style;
}

void draw_bubble(canvas *canvas, rect area, vec2 speaker, color paper, const char *text,
                 int32_t age) {
    rect popped = grown(area, -10 * (1 - ease_pop(progress((float)age, 0, 10))));
    canvas_rect(canvas, lowered(grown(popped, 3), 5), 21, SHADE);
    draw_tail(canvas, popped, speaker, 18, INK);
    canvas_rect(canvas, grown(popped, 3), 21, INK);
    draw_tail(canvas, popped, speaker, 14.5F, paper);
    canvas_rect(canvas, popped, 18, paper);

    text_style style = fitted_style(canvas, area, text);
    vec2 size = canvas_text_size(canvas, style, text);
    float spare_rows = size.y - canvas_text_size(canvas, style, "A").y;
    vec2 middle = area_center(area);
    char spoken[160];
    snprintf(spoken, sizeof spoken, "%.*s", (int)(age + 1) * LETTERS_PER_FRAME, text);
    canvas_text(canvas, (vec2){middle.x - size.x / 2, middle.y - spare_rows / 2}, style, spoken);
}
