/* Fields, roads, islands and home. */
#include "draw.h"

#include <math.h>

#define TARMAC 0x4E5A68FFU
#define KERB 0xE4DCC8FFU

bool roundabout_in_view(const journey *trip, vec2 center, float radius) {
    return fabsf(center.x - trip->camera_x) < 33 + radius &&
           fabsf(center.y - trip->camera_y) < 25 + radius;
}

float roundabout_spring(uint32_t age) {
    return age > 90 ? 1 : 1.001f - expf(-(float)age / 6) * cosf((float)age / 4.5f);
}

/* The same numbers for the same cell, in every run. */
static tas_random cell_random(int32_t x, int32_t y) {
    tas_random random;
    tas_random_seed(&random, (uint32_t)x, (uint32_t)y);
    return random;
}

static void draw_tree(canvas *canvas, vec2 at, float size, color leaves) {
    canvas_circle(canvas, (vec2){at.x + 0.35f * size, at.y + 0.45f * size}, size, SHADE);
    canvas_circle(canvas, at, size, leaves);
    canvas_circle(canvas, (vec2){at.x - 0.2f * size, at.y - 0.22f * size}, 0.64f * size,
                  color_mix(leaves, 0xF4F9A0FF, 0.22f));
}

static void draw_sheep(canvas *canvas, vec2 at, float angle) {
    canvas_push(canvas, at, angle, (vec2){1, 1});
    canvas_ellipse(canvas, (vec2){0.95f, 0}, (vec2){0.42f, 0.3f}, INK);
    canvas_line(canvas, (vec2){0.8f, -0.42f}, (vec2){0.8f, 0.42f}, 0.16f, INK);
    for (int i = 0; i < 6; i++) {
        float tuft = (float)i * TURN / 6;
        canvas_circle(canvas, (vec2){0.45f * cosf(tuft), 0.28f * sinf(tuft)}, 0.42f, CHALK);
    }
    canvas_pop(canvas);
}

/* Trees stand about a cell's corner, where no road will ever come. Sheep take their chances. */
static void draw_field(const roundabout_world *world, canvas *canvas, int32_t x, int32_t y) {
    static const color leaves[] = {0x2F8F5BFF, 0x3FA35CFF, 0x27795AFF, 0xE59A3CFF};
    tas_random random = cell_random(x, y);
    vec2 middle = {(float)x * GRID_PITCH, (float)y * GRID_PITCH};
    for (int i = 0; i < 18; i++) {
        float across = tas_random_float(&random), down = tas_random_float(&random);
        vec2 at = {middle.x + 30 * across - 8, middle.y + 30 * down - 8};
        canvas_circle(canvas, at, 0.2f, i % 3 ? 0xFDFBF3B0 : AMBER);
    }
    for (int i = 0; i < 7; i++) {
        float angle = (float)i * 0.9f + 0.4f * tas_random_float(&random);
        float far = i ? 5 + 4 * tas_random_float(&random) : 0;
        float size = 1.6f + 1.2f * tas_random_float(&random);
        draw_tree(canvas,
                  (vec2){middle.x + 20 + far * cosf(angle), middle.y + 20 + far * sinf(angle)},
                  size, leaves[tas_random_range(&random, 0, 6) / 2]);
    }
    for (int i = 0; i < 5 && !grid_find(&world->town, x, y); i++) {
        float angle = (float)i * 1.26f + tas_random_float(&random) * 0.6f;
        float far = 3 + 5 * tas_random_float(&random);
        float graze = 0.25f * sinf((float)(world->trip.clock % 314) * 0.04f + (float)i);
        draw_sheep(canvas, (vec2){middle.x + far * cosf(angle), middle.y + far * sinf(angle)},
                   5 * angle + graze);
    }
}

static void draw_paving(canvas *canvas, const roundabout *shown, float margin, color fill) {
    canvas_circle(canvas, (vec2){0, 0}, ROUNDABOUT_RADIUS + margin, fill);
    for (int side = 0; side < GRID_SIDES; side++) {
        float half = ROAD_HALF_WIDTH + margin;
        float end = GRID_PITCH / 2 + (shown->joined[side] ? 0.1f : margin - 0.5f);
        canvas_push(canvas, (vec2){0, 0}, (float)side * TURN / 4, (vec2){1, 1});
        canvas_rect(canvas, (rect){0, -half, end, 2 * half}, 0, fill);
        canvas_pop(canvas);
    }
}

static void draw_arm(const journey *trip, canvas *canvas, bool closed, bool on_route) {
    for (int i = 0; i < 5; i++) {
        canvas_rect(canvas, (rect){13, -3.25f + 1.42f * (float)i, 0.3f, 0.8f}, 0, 0xFDFBF3B0);
    }
    for (int i = 0; i < 3; i++) {
        float x = 14.6f + 1.9f * (float)i;
        float wave = sinf((float)(trip->clock % 40) * TURN / 40 - 1.2f * (float)i);
        if (on_route) {
            canvas_polyline(canvas, (vec2[]){{x - 0.5f, -1.6f}, {x + 0.6f, 0}, {x - 0.5f, 1.6f}}, 3,
                            0.6f, color_mix(TARMAC, AMBER, 0.75f + 0.25f * wave));
        } else {
            canvas_rect(canvas, (rect){x - 0.2f, -0.1f, 1.1f, 0.2f}, 0, 0xFDFBF3B0);
        }
    }
    for (int i = 0; closed && i < 7; i++) {
        canvas_rect(canvas, (rect){19.4f, -3.85f + 1.1f * (float)i, 0.8f, 1.1f}, 0,
                    i % 2 ? CHALK : RED);
    }
}

static void draw_island(const journey *trip, canvas *canvas, const roundabout *shown) {
    static const color petals[] = {0xFF8FABFF, AMBER, CHALK, 0xB79CEDFF};
    tas_random random = cell_random(shown->y, shown->x);
    int32_t kind = tas_random_range(&random, 0, 11);
    vec2 middle = {0, 0};
    canvas_circle(canvas, middle, ISLAND_RADIUS, KERB);
    canvas_circle(canvas, middle, ISLAND_RADIUS - 0.45f, 0x6DB65BFF);
    for (int i = 0; i < 14; i++) {
        float angle = (float)i * TURN / 14;
        canvas_circle(canvas, (vec2){2.9f * cosf(angle), 2.9f * sinf(angle)}, 0.32f,
                      petals[(kind + i % 2) % 4]);
    }
    if (kind % 3 != 0) {
        draw_tree(canvas, middle, 2, kind % 3 == 1 ? 0xF29BB5FF : 0x2F8F5BFF);
        return;
    }
    canvas_circle(canvas, middle, 2.2f, KERB);
    canvas_circle(canvas, middle, 1.85f, 0x55B9E6FF);
    for (uint32_t i = 0; i < 2; i++) {
        float ripple = (float)((trip->clock + 40 * i) % 80) / 80;
        canvas_arc(canvas, middle, 0.4f + 1.3f * ripple, 0, TURN, 0.14f,
                   color_fade(CHALK, 1 - ripple));
    }
    canvas_circle(canvas, middle, 0.4f, CHALK);
}

static void draw_markings(const roundabout_world *world, canvas *canvas, const roundabout *shown) {
    const journey *trip = &world->trip;
    for (int i = 0; i < 28; i++) {
        float inner = i < 12, angle = (float)i * TURN / (i < 12 ? 12 : 16);
        canvas_arc(canvas, (vec2){0, 0}, 9.65f - 2.7f * inner, angle, angle + 0.17f, 0.16f,
                   0xFDFBF360);
    }
    const roundabout *here = car_roundabout(&trip->car, &world->town);
    bool near = here && (shown == here || shown->hops < here->hops);
    int route = near ? grid_next_side(&world->town, shown, trip->home) : -1;
    for (int side = 0; side < GRID_SIDES; side++) {
        bool home = shown->hops == 0 && side == trip->home.side;
        canvas_push(canvas, (vec2){0, 0}, (float)side * TURN / 4, (vec2){1, 1});
        draw_arm(trip, canvas, !shown->joined[side] && !home, side == route);
        canvas_pop(canvas);
    }
    draw_island(trip, canvas, shown);
}

static void draw_house(const journey *trip, canvas *canvas) {
    float size = roundabout_spring(roundabout_since(trip, ROUNDABOUT_HOME));
    float pulse = (float)(trip->clock % 60) / 60;
    canvas_push(canvas, roundabout_exit_point(trip->home, 24), 0, (vec2){size, size});
    canvas_arc(canvas, (vec2){0, 0}, 6 + 2 * pulse, 0, TURN, 0.4f, color_fade(AMBER, 1 - pulse));
    canvas_circle(canvas, (vec2){0, 0}, 6, 0xF6E7B4FF);
    canvas_ellipse(canvas, (vec2){0.4f, 3.1f}, (vec2){3.9f, 0.8f}, SHADE);
    canvas_rect(canvas, (rect){1.4f, -3.8f, 0.9f, 2.4f}, 0.1f, 0x9C4A3AFF);
    canvas_rect(canvas, (rect){-3, -1, 6, 4.1f}, 0.2f, CHALK);
    canvas_polygon(canvas, (vec2[]){{-3.9f, -0.6f}, {0, -4}, {3.9f, -0.6f}}, 3, RED);
    canvas_rect(canvas, (rect){-0.65f, 0.7f, 1.3f, 2.4f}, 0.3f, 0x2D7DD2FF);
    canvas_rect(canvas, (rect){-2.4f, 0.3f, 1.2f, 1.3f}, 0.15f, AMBER);
    canvas_rect(canvas, (rect){1.2f, 0.3f, 1.2f, 1.3f}, 0.15f, AMBER);
    for (uint32_t i = 0; i < 3; i++) {
        float life = (float)((trip->clock + 40 * i) % 120) / 120;
        canvas_circle(canvas, (vec2){1.85f + 1.5f * life * life, -4.1f - 2.6f * life},
                      0.3f + 0.5f * life, color_fade(CHALK, 1 - life));
    }
    canvas_pop(canvas);
}

/* Kerbs first, then tarmac, then paint, so that joined roads show no seam. */
static void draw_roads(const roundabout_world *world, canvas *canvas, int layer) {
    for (size_t i = 0; i < world->town.count; i++) {
        const roundabout *shown = &world->town.roundabouts[i];
        vec2 middle = {(float)shown->x * GRID_PITCH, (float)shown->y * GRID_PITCH};
        if (!roundabout_in_view(&world->trip, middle, GRID_PITCH / 2)) {
            continue;
        }
        uint32_t age = roundabout_since(&world->trip, ROUNDABOUT_HOME);
        float size = i + 1 == world->town.count ? 0.6f + 0.4f * roundabout_spring(2 * age) : 1;
        canvas_push(canvas, middle, 0, (vec2){size, size});
        if (layer < 2) {
            draw_paving(canvas, shown, layer ? 0 : 0.6f, layer ? TARMAC : KERB);
        } else {
            draw_markings(world, canvas, shown);
        }
        canvas_pop(canvas);
    }
}

void roundabout_draw_town(const roundabout_world *world, canvas *canvas) {
    const journey *trip = &world->trip;
    for (int i = -5; i <= 4; i++) {
        float x = (floorf(trip->camera_x / 8) + (float)i + 1) * 8;
        canvas_rect(canvas, (rect){x, trip->camera_y - 30, 4, 60}, 0, 0xFFFFFF0E);
    }
    int32_t left = (int32_t)floorf(trip->camera_x / GRID_PITCH) - 1;
    int32_t top = (int32_t)floorf(trip->camera_y / GRID_PITCH) - 1;
    for (int32_t i = 0; i < 16; i++) {
        int32_t x = left + i % 4, y = top + i / 4;
        if (roundabout_in_view(trip, (vec2){(float)x * GRID_PITCH + 6, (float)y * GRID_PITCH + 6},
                               27)) {
            draw_field(world, canvas, x, y);
        }
    }
    for (int layer = 0; layer < 3; layer++) {
        draw_roads(world, canvas, layer);
    }
    draw_house(trip, canvas);
}
