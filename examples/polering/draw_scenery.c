/* A sunset in layers, each of which wraps. */
#include "draw.h"

#include <math.h>

/* Each layer's pace, times POLERING_SCENERY_LENGTH, is a multiple of this, so no wrap shows. */
#define LAYER_WIDTH 1600.0f

/* From 0 to 1, and always the same for the same thing. */
static float quirk(int thing, int trait) {
    tas_random random;
    tas_random_seed(&random, (uint64_t)thing, (uint64_t)trait);
    return tas_random_float(&random);
}

static float layer_x(const polering *world, float pace, int thing, int count) {
    float home = ((float)thing + 0.7f * quirk(thing, count)) * LAYER_WIDTH / (float)count;
    return fmodf(home + POLERING_SCENERY_LENGTH - world->scenery * pace, LAYER_WIDTH) - 400;
}

static void draw_sky(const polering *world, canvas *canvas, float rise) {
    canvas_gradient(canvas, (rect){0, 0, 800, 260}, 0x3D348BFF, 0xC8608FFF);
    canvas_gradient(canvas, (rect){0, 259, 800, 341}, 0xC8608FFF, 0xFFE08AFF);
    for (int i = 0; i < 36; i++) {
        float depth = quirk(i, 1), twinkle = sinf((float)(world->clock % 6283) * 0.05f + (float)i);
        canvas_circle(canvas, (vec2){800 * quirk(i, 0), 170 * depth}, 1.3f,
                      color_fade(CREAM, (1 - depth) * (0.6f + 0.3f * twinkle)));
    }
    vec2 sun = {590, 352 + 0.1f * rise};
    canvas_circle(canvas, sun, 112, 0xFFE9A81C);
    canvas_circle(canvas, sun, 86, 0xFFE9A830);
    canvas_circle(canvas, sun, 62, 0xFFF1BEFF);
    for (int i = 0; i < 6; i++) {
        vec2 at = {layer_x(world, 0.1f, i, 6), 120 + 130 * quirk(i, 2) + 0.2f * rise};
        color tint = color_mix(0x9A5FAAFF, 0xF0959BFF, quirk(i, 2));
        canvas_rect(canvas, (rect){at.x - 75, at.y, 150, 20}, 10, tint);
        canvas_circle(canvas, (vec2){at.x - 24, at.y}, 19, tint);
        canvas_ellipse(canvas, (vec2){at.x + 12, at.y - 5}, (vec2){30, 24}, tint);
    }
}

static void draw_mountain(canvas *canvas, vec2 foot, float height) {
    vec2 peak = {foot.x, foot.y - height};
    float half = 1.25f * height;
    canvas_polygon(canvas, (vec2[]){{foot.x - half, foot.y}, peak, {foot.x + half, foot.y}}, 3,
                   0xB56C9BFF);
    canvas_polygon(canvas, (vec2[]){{foot.x + 0.3f * half, foot.y}, peak, {foot.x + half, foot.y}},
                   3, 0xCF8099FF);
    canvas_polygon(canvas,
                   (vec2[]){peak,
                            {peak.x + 30, peak.y + 24},
                            {peak.x + 5, peak.y + 33},
                            {peak.x - 30, peak.y + 24}},
                   4, 0xFBD5C8FF);
}

static void draw_windmill(canvas *canvas, vec2 foot, float angle, color tint) {
    vec2 hub = {foot.x, foot.y - 44};
    canvas_polygon(canvas, (vec2[]){{foot.x - 6, foot.y + 6}, hub, {foot.x + 6, foot.y + 6}}, 3,
                   tint);
    for (int i = 0; i < 3; i++) {
        float sail = angle + (float)i * TURN / 3;
        canvas_line(canvas, hub, (vec2){hub.x + 26 * cosf(sail), hub.y + 26 * sinf(sail)}, 3, tint);
    }
}

static void draw_fir(canvas *canvas, vec2 foot, float height) {
    for (int tier = 0; tier < 3; tier++) {
        float base = foot.y - height * 0.25f * (float)tier;
        float half = height * (0.3f - 0.06f * (float)tier);
        canvas_polygon(
            canvas,
            (vec2[]){{foot.x - half, base}, {foot.x, base - height / 2}, {foot.x + half, base}}, 3,
            0x5B3F7DFF);
    }
}

void polering_draw_scenery(const polering *world, canvas *canvas, float rise) {
    draw_sky(world, canvas, rise);
    for (int i = 0; i < 8; i++) {
        draw_mountain(canvas, (vec2){layer_x(world, 0.1f, i, 8), 560 + 0.3f * rise},
                      140 + 70 * quirk(i, 3));
    }
    for (int i = 0; i < 7; i++) {
        vec2 center = {layer_x(world, 0.2f, i, 7), 570 + 0.5f * rise};
        float height = 95 + 45 * quirk(i, 4);
        canvas_ellipse(canvas, center, (vec2){240, height}, 0x855594FF);
        if (i % 2 == 0) {
            draw_windmill(canvas, (vec2){center.x, center.y - height},
                          (float)(world->clock % 240) * TURN / 240 + (float)i, 0x855594FF);
        }
    }
    for (int i = 0; i < 26; i++) {
        draw_fir(canvas, (vec2){layer_x(world, 0.5f, i, 26), RAIL_Y + 4 + 0.8f * rise},
                 50 + 55 * quirk(i, 5));
    }
    canvas_rect(canvas, (rect){0, RAIL_Y + 0.8f * rise, 800, 60}, 0, 0x5B3F7DFF);
}

void polering_draw_ground(const polering *world, canvas *canvas) {
    canvas_rect(canvas, (rect){0, RAIL_Y + 4, 800, 60}, 0, INK);
    for (int i = 0; i <= 20; i++) {
        float x = (float)i * 40 - fmodf(world->scenery, 40);
        canvas_rect(canvas, (rect){x, RAIL_Y + 4, 20, 6}, 2, 0x7A4E5BFF);
    }
    canvas_rect(canvas, (rect){0, RAIL_Y, 800, 4}, 0, 0xD9B8C4FF);
}
