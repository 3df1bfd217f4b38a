/* The lamplighters, and the pests of the night. */
#include "draw.h"

color floodfill_player_color(int index) {
    return index == 0 ? 0x35E0D0FF : 0xFF7EB6FF;
}

static void draw_eyes(canvas *canvas, float y, float apart, vec2 look) {
    for (int side = -1; side <= 1; side += 2) {
        vec2 eye = {(float)side * apart + look.x * 2, y + look.y * 1.5f};
        canvas_circle(canvas, eye, 4.2f, PAPER);
        canvas_circle(canvas, (vec2){eye.x + look.x * 1.6f, eye.y + look.y * 1.6f}, 2.2f, NIGHT);
    }
}

void floodfill_draw_player(canvas *canvas, int index, vec2 at, vec2 look, float beat, bool dazed) {
    color paint = floodfill_player_color(index);
    float swing = tas_sin(beat);
    canvas_glow(canvas, at, 46, color_fade(paint, 0.4f));
    canvas_ellipse(canvas, (vec2){at.x, at.y + 13}, (vec2){13, 4}, 0x00000060);
    canvas_push(canvas, (vec2){at.x, at.y - 2 - swing * swing * 2}, swing * 0.12f, (vec2){1, 1});
    canvas_ellipse(canvas, (vec2){-6, 13 + swing * 2}, (vec2){5, 3.5f}, NIGHT);
    canvas_ellipse(canvas, (vec2){6, 13 - swing * 2}, (vec2){5, 3.5f}, NIGHT);
    vec2 bulb = {-look.x * 4 - swing * 2, -21};
    canvas_line(canvas, (vec2){0, -10}, bulb, 2.5f, NIGHT);
    canvas_glow(canvas, bulb, 14, dazed ? 0 : 0xFFF2B0C0);
    canvas_circle(canvas, bulb, 5, NIGHT);
    canvas_circle(canvas, bulb, 3.6f, dazed ? 0x707890FF : PAPER);
    canvas_rect(canvas, (rect){-15, -14, 30, 27}, 11, NIGHT);
    canvas_rect(canvas, (rect){-13, -12, 26, 23}, 9, paint);
    vec2 face = {look.x * 2.5f, look.y * 2 - 1};
    canvas_rect(canvas, (rect){face.x - 9.5f, face.y - 6, 19, 12}, 6, NIGHT);
    for (int side = -1; side <= 1; side += 2) {
        canvas_ellipse(canvas, (vec2){face.x + (float)side * 4 + look.x, face.y},
                       dazed ? (vec2){3, 0.9f} : (vec2){2, 3.2f}, PAPER);
    }
    canvas_pop(canvas);
}

static void draw_crawler(canvas *canvas, vec2 look, float beat) {
    for (int leg = 0; leg < 6; leg++) {
        float side = leg < 3 ? -1.0f : 1.0f, row = (float)(leg % 3);
        vec2 foot = {side * 16, row * 6 - 1 + 2.5f * tas_sin(beat * 2 + (float)leg * 2)};
        canvas_line(canvas, (vec2){side * 6, row * 3 - 2}, foot, 2.5f, 0x8B62E8FF);
    }
    canvas_ellipse(canvas, (vec2){0, 0}, (vec2){13.5f, 12.5f}, NIGHT);
    canvas_ellipse(canvas, (vec2){0, 0}, (vec2){12, 11}, 0xA67CFFFF);
    canvas_ellipse(canvas, (vec2){-3, -7}, (vec2){5, 2}, 0xFFFFFF50);
    draw_eyes(canvas, 0, 4.6f, look);
}

static void draw_muncher(canvas *canvas, vec2 look, float beat) {
    float gape = 3.5f + 2.5f * tas_sin(beat * 2);
    canvas_rect(canvas, (rect){-15.5f, -11.5f, 31, 26}, 11, NIGHT);
    canvas_rect(canvas, (rect){-14, -10, 28, 23}, 10, 0x7BDB4FFF);
    canvas_ellipse(canvas, (vec2){look.x * 2, 4}, (vec2){9.5f, gape}, 0x3A0D22FF);
    for (int side = -1; side <= 1; side += 2) {
        float x = look.x * 2 + (float)side * 3.5f;
        vec2 tooth[] = {{x - 2.5f, 4 - gape}, {x + 2.5f, 4 - gape}, {x, 9 - gape}};
        canvas_polygon(canvas, tooth, TAS_COUNT(tooth), PAPER);
    }
    draw_eyes(canvas, -9, 6.5f, look);
}

static void draw_hunter(canvas *canvas, vec2 look, float beat) {
    float flap = 6 * tas_sin(beat * 2);
    for (int side = -1; side <= 1; side += 2) {
        float x = (float)side;
        vec2 wing[] = {{x * 6, -5}, {x * 21, -7 + flap}, {x * 17, 5 + flap / 2}, {x * 6, 6}};
        vec2 ear[] = {{x * 2, -9}, {x * 10, -18}, {x * 10, -4}};
        canvas_polygon(canvas, wing, TAS_COUNT(wing), 0xB82645FF);
        canvas_polygon(canvas, ear, TAS_COUNT(ear), 0xFF4D5EFF);
    }
    canvas_circle(canvas, (vec2){0, 0}, 12, 0x5A1028FF);
    canvas_circle(canvas, (vec2){0, 0}, 11, 0xFF4D5EFF);
    draw_eyes(canvas, 0, 4.4f, look);
    vec2 brow[] = {{look.x * 2 - 8, -6}, {look.x * 2, -2}, {look.x * 2 + 8, -6}};
    canvas_polyline(canvas, brow, TAS_COUNT(brow), 2.4f, NIGHT);
}

void floodfill_draw_enemy(canvas *canvas, enemy_kind kind, vec2 at, vec2 look, float beat) {
    float squash = 0.06f * tas_sin(beat * 2);
    canvas_ellipse(canvas, (vec2){at.x, at.y + 13}, (vec2){12, 4}, 0x00000060);
    canvas_push(canvas, at, 0, (vec2){1 + squash, 1 - squash});
    if (kind == ENEMY_CRAWLER) {
        draw_crawler(canvas, look, beat);
    } else if (kind == ENEMY_MUNCHER) {
        draw_muncher(canvas, look, beat);
    } else {
        draw_hunter(canvas, look, beat);
    }
    canvas_pop(canvas);
}
