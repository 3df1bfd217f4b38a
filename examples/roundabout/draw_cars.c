/* The cars, and the marks and smoke that they leave. */
#include "draw.h"

#include <math.h>

static vec2 rear_wheel(const skid *mark, float side) {
    float cosine = cosf(mark->heading), sine = sinf(mark->heading);
    return (vec2){mark->x - cosine - 0.75f * side * sine, mark->y - sine + 0.75f * side * cosine};
}

static void draw_skids(const journey *trip, canvas *canvas) {
    for (int i = 1; i < ROUNDABOUT_SKIDS; i++) {
        const skid *from = &trip->skids[(trip->next_skid + i - 1) % ROUNDABOUT_SKIDS];
        const skid *to = &trip->skids[(trip->next_skid + i) % ROUNDABOUT_SKIDS];
        if (to->made_at - from->made_at != 3 || from->made_at == 0) {
            continue;
        }
        float puff = (float)(trip->clock - to->made_at) / 28;
        color rubber = color_mix(0x4E5A68FF, 0x2C343EFF, fminf(1, (float)i / 40));
        for (int side = -1; side <= 1; side += 2) {
            vec2 at = rear_wheel(to, (float)side);
            canvas_line(canvas, rear_wheel(from, (float)side), at, 0.3f, rubber);
            if (puff < 1) {
                canvas_circle(canvas, at, 0.3f + 0.8f * puff, color_fade(CHALK, 0.4f * (1 - puff)));
            }
        }
    }
}

static void draw_car(canvas *canvas, vec2 at, float heading, float wheel, color paint, bool ours) {
    canvas_push(canvas, (vec2){at.x + 0.22f, at.y + 0.3f}, heading, (vec2){1, 1});
    canvas_rect(canvas, (rect){-1.55f, -0.85f, 3.1f, 1.7f}, 0.6f, 0x00000040);
    canvas_pop(canvas);
    canvas_push(canvas, at, heading, (vec2){1, 1});
    for (int i = 0; i < 4; i++) {
        canvas_push(canvas, (vec2){i < 2 ? 0.9f : -0.95f, i % 2 ? 0.78f : -0.78f},
                    i < 2 ? 0.5f * wheel : 0, (vec2){1, 1});
        canvas_rect(canvas, (rect){-0.36f, -0.18f, 0.72f, 0.36f}, 0.12f, 0x151B22FF);
        canvas_pop(canvas);
    }
    canvas_rect(canvas, (rect){-1.55f, -0.8f, 3.1f, 1.6f}, 0.55f, paint);
    if (ours) {
        canvas_rect(canvas, (rect){-1.53f, -0.2f, 3.06f, 0.4f}, 0, CHALK);
    }
    canvas_rect(canvas, (rect){-1.05f, -0.64f, 1.8f, 1.28f}, 0.4f, 0x1F3A52FF);
    canvas_rect(canvas, (rect){-0.78f, -0.58f, 1.05f, 1.16f}, 0.22f,
                ours ? CHALK : color_mix(paint, CHALK, 0.25f));
    for (int side = -1; side <= 1; side += 2) {
        canvas_circle(canvas, (vec2){1.32f, 0.48f * (float)side}, 0.19f, 0xFFF6C4FF);
        canvas_circle(canvas, (vec2){-1.42f, 0.48f * (float)side}, 0.13f, 0xA31621FF);
    }
    canvas_pop(canvas);
}

static void draw_smoke(canvas *canvas, vec2 at, uint32_t clock, float thickness) {
    for (uint32_t i = 0; i < 5; i++) {
        float life = (float)((clock + 11 * i) % 55) / 55;
        canvas_circle(canvas, (vec2){at.x + life * (1 + sinf(2.4f * (float)i)), at.y - 3 * life},
                      0.4f + 0.8f * life,
                      color_fade(life < 0.2f ? 0xFF9F1CFF : 0x2A2A30FF, thickness * (1 - life)));
    }
}

static void draw_traffic(const journey *trip, canvas *canvas, const roundabout *of) {
    static const color paints[] = {0x3FA7F5FF, 0x8EE3C8FF, 0xB79CEDFF, 0xF5E27AFF, 0xDDE6EDFF};
    for (int i = 0; i < TRAFFIC_MOST_CARS; i++) {
        const traffic_car *other = &of->traffic.cars[i];
        vec2 at = roundabout_traffic_point(of, other, 0);
        if (other->radius == 0 || !roundabout_in_view(trip, at, 4)) {
            continue;
        }
        if (!other->wrecked) {
            draw_car(canvas, at, traffic_heading(other), 0.5f * (float)other->direction,
                     paints[other->paint % 5], false);
            continue;
        }
        canvas_glow(canvas, at, 2.2f, 0x14181EB0);
        if (other->burning > 0) {
            float size = fminf(1, (float)other->burning / 15);
            float spun = roundabout_spring((uint32_t)(TRAFFIC_BURN_FRAMES - other->burning));
            canvas_push(canvas, at, 0, (vec2){size, size});
            draw_car(canvas, (vec2){0, 0}, traffic_heading(other) + 0.7f * spun, 1,
                     color_mix(paints[other->paint % 5], INK, 0.6f), false);
            draw_smoke(canvas, (vec2){0, 0}, trip->clock, 0.85f);
            canvas_pop(canvas);
        }
    }
}

static void draw_burst(canvas *canvas, vec2 at, uint32_t age, int count, float reach) {
    static const color tints[] = {AMBER, CHALK, RED};
    float share = (float)age / 36, spread = reach * share * (2 - share);
    for (int i = 0; share < 1 && i < count; i++) {
        float angle = (float)i * 2.4f, far = spread * (0.5f + 0.125f * (float)(i % 5));
        canvas_circle(canvas, (vec2){at.x + far * cosf(angle), at.y + far * sinf(angle)},
                      0.05f * reach * (1 - share), tints[i % 3]);
    }
}

void roundabout_draw_cars(const roundabout_world *world, canvas *canvas) {
    const journey *trip = &world->trip;
    draw_skids(trip, canvas);
    for (size_t i = 0; i < world->town.count; i++) {
        draw_traffic(trip, canvas, &world->town.roundabouts[i]);
    }
    vec2 at = {trip->car.x, trip->car.y};
    uint32_t crashed = roundabout_since(trip, ROUNDABOUT_CRASH);
    bool flash = crashed < ROUNDABOUT_SAFE_FRAMES && crashed / 10 % 2 == 0;
    draw_car(canvas, at, trip->car.heading, trip->car.wheel, flash ? 0xFFB4A2FF : RED, true);
    if (trip->dents >= 3) {
        draw_smoke(canvas, at, trip->clock, 0.25f * (float)(trip->dents - 2));
    }
    draw_burst(canvas, at, crashed, 18, 6);
    draw_burst(canvas, at, 2 * roundabout_since(trip, ROUNDABOUT_KERB), 7, 3.5f);
    draw_burst(canvas, at, roundabout_since(trip, ROUNDABOUT_HOME), 40, 11);
    if (trip->phase == ROUNDABOUT_WON) {
        draw_burst(canvas, at, roundabout_since(trip, ROUNDABOUT_VICTORY) % 50, 60, 16);
    }
}
