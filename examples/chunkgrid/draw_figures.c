/* The stomper, its batteries and its enemies, each of which is shaped a little like its moves. */
#include "draw.h"

vec2 chunkgrid_bounce(uint32_t beat) {
    static const vec2 poses[] = {{1, 1}, {1.1f, 0.88f}, {0.94f, 1.08f}};
    return poses[beat % TAS_COUNT(poses)];
}

color chunkgrid_thing_color(thing kind) {
    static const color paints[THING_COUNT] = {
        CREAM,      CREAM,      CHARGE,     0x5B8DEFFF, 0xF06BB0FF,
        0x1FBFB0FF, 0xB9743FFF, 0x8E5BE0FF, 0xC22B45FF,
    };
    return paints[kind];
}

static void draw_outlined(canvas *canvas, rect area, float radius, color fill) {
    canvas_rect(canvas, (rect){area.x - 2, area.y - 2, area.width + 4, area.height + 4}, radius + 2,
                INK);
    canvas_rect(canvas, area, radius, fill);
}

static void draw_crown(canvas *canvas, float y) {
    for (int tip = -1; tip <= 1; tip++) {
        float x = (float)tip;
        vec2 spike[] = {{x * 6 - 5, y}, {x * 11, y - 13}, {x * 6 + 5, y}};
        canvas_polyline(canvas, spike, TAS_COUNT(spike), 3, INK);
        canvas_polygon(canvas, spike, TAS_COUNT(spike), GOLD);
    }
    canvas_rect(canvas, (rect){-11, y - 3, 22, 4}, 1, GOLD);
}

static void draw_eyes(canvas *canvas, float y, bool awake) {
    for (int side = -1; side <= 1; side += 2) {
        float x = (float)side;
        if (awake) {
            canvas_circle(canvas, (vec2){x * 6, y}, 5, CREAM);
            canvas_circle(canvas, (vec2){x * 5.3f, y + 0.8f}, 2.5f, INK);
            canvas_line(canvas, (vec2){x * 10.5f, y - 7}, (vec2){x * 2, y - 3.5f}, 2.5f, INK);
        } else {
            canvas_arc(canvas, (vec2){x * 6, y - 1}, 3.5f, 0.3f, 2.84f, 2, INK);
        }
    }
}

static void draw_battery(canvas *canvas) {
    static const vec2 upper[] = {{2, -23}, {-5, -12}, {1.5f, -12}};
    static const vec2 lower[] = {{-2, -4}, {5, -15}, {-1.5f, -15}};
    draw_outlined(canvas, (rect){-3, -30, 6, 4}, 1, CREAM);
    draw_outlined(canvas, (rect){-8, -26, 16, 25}, 3, CHARGE);
    canvas_polygon(canvas, upper, TAS_COUNT(upper), CREAM);
    canvas_polygon(canvas, lower, TAS_COUNT(lower), CREAM);
}

static void draw_horns(canvas *canvas, float top, color fill) {
    for (int side = -1; side <= 1; side += 2) {
        float x = (float)side;
        vec2 horn[] = {{x * 3, top + 3}, {x * 14, top - 11}, {x * 13, top + 7}};
        canvas_polyline(canvas, horn, TAS_COUNT(horn), 4, INK);
        canvas_polygon(canvas, horn, TAS_COUNT(horn), fill);
    }
}

static void draw_enemy(canvas *canvas, thing kind, bool awake) {
    static const vec2 spring[] = {{-8, 0}, {8, -3}, {-8, -7}, {8, -11}, {-4, -15}};
    color paint = chunkgrid_thing_color(kind);
    float eyes = -17;
    if (kind == THING_PLODDER) {
        draw_outlined(canvas, (rect){-16, -29, 32, 28}, 6, paint);
    } else if (kind == THING_SIDLER) {
        canvas_push(canvas, (vec2){0, -17}, 0.7854f, (vec2){1, 1});
        draw_outlined(canvas, (rect){-14, -14, 28, 28}, 5, paint);
        canvas_pop(canvas);
    } else if (kind == THING_SPRINGER) {
        canvas_polyline(canvas, spring, TAS_COUNT(spring), 3, INK);
        draw_outlined(canvas, (rect){-15, -37, 30, 23}, 11, paint);
        eyes = -25;
    } else if (kind == THING_NAG) {
        draw_horns(canvas, -32, paint);
        draw_outlined(canvas, (rect){-13, -34, 26, 30}, 10, paint);
        draw_outlined(canvas, (rect){-11, -13, 22, 12}, 6, 0xF2D2AAFF);
        canvas_circle(canvas, (vec2){-4, -7}, 1.8f, INK);
        canvas_circle(canvas, (vec2){4, -7}, 1.8f, INK);
        eyes = -22;
    } else {
        if (kind == THING_TYRANT) {
            draw_horns(canvas, -28, CREAM);
        } else {
            draw_crown(canvas, -31);
        }
        draw_outlined(canvas, (rect){-17, -31, 34, 30}, 15, paint);
        canvas_arc(canvas, (vec2){0, -2}, 7, 3.9f, 5.5f, 2.2f, INK);
    }
    draw_eyes(canvas, eyes, awake);
}

void chunkgrid_draw_thing(canvas *canvas, thing kind, vec2 feet, vec2 pose, bool awake) {
    canvas_push(canvas, feet, kind == THING_BATTERY ? 0.15f : 0, pose);
    if (kind == THING_BATTERY) {
        draw_battery(canvas);
    } else {
        draw_enemy(canvas, kind, awake);
    }
    canvas_pop(canvas);
}

/* It wears its power on its chest. */
void chunkgrid_draw_stomper(canvas *canvas, vec2 feet, vec2 pose, const trek *now) {
    canvas_push(canvas, feet, 0, pose);
    draw_outlined(canvas, (rect){-20, -9, 17, 9}, 4, DANGER);
    draw_outlined(canvas, (rect){3, -9, 17, 9}, 4, DANGER);
    if (now->score >= CROWN_POINTS) {
        draw_crown(canvas, -44);
    } else {
        draw_outlined(canvas, (rect){-6, -48, 12, 5}, 2, CREAM);
    }
    draw_outlined(canvas, (rect){-17, -43, 34, 34}, 9, 0xFF9A2EFF);
    canvas_rect(canvas, (rect){-14, -22, 28, 10}, 3, INK);
    for (int bar = 0; bar < now->power; bar++) {
        canvas_rect(canvas, (rect){-12.3f + (float)bar * 6.4f, -20, 5.2f, 6}, 1,
                    now->power == 1 ? 0xFF5A6EFF : CHARGE);
    }
    for (int side = -1; side <= 1; side += 2) {
        vec2 eye = {(float)side * 7, -32};
        if (now->phase == TREK_FLAT) {
            canvas_line(canvas, (vec2){eye.x - 3, eye.y}, (vec2){eye.x + 3, eye.y}, 2.5f, INK);
        } else {
            canvas_circle(canvas, eye, 6, CREAM);
            canvas_circle(canvas, (vec2){eye.x + (float)now->hop.x, eye.y + (float)now->hop.y},
                          now->power == 1 ? 2.0f : 3.2f, INK);
        }
    }
    canvas_pop(canvas);
}
