/* The camera, the dashboard and the road signs. */
#include "draw.h"

#include <math.h>

#define ZOOM 12.5f /* canvas units to the metre */
#define PANEL 0x22303CE6U
#define SIGN_BLUE 0x1B5FAEFFU

static text_style lettering(float size, color tint, text_align align) {
    return (text_style){.size = size, .color = tint, .face = FACE_BOLD, .align = align};
}

static void draw_little_house(canvas *canvas, vec2 at, float size, color tint) {
    canvas_push(canvas, at, 0, (vec2){size, size});
    canvas_polygon(canvas, (vec2[]){{-1.2f, 0}, {0, -1.1f}, {1.2f, 0}}, 3, tint);
    canvas_rect(canvas, (rect){-0.8f, -0.1f, 1.6f, 1.1f}, 0, tint);
    canvas_pop(canvas);
}

/* Circles the car, pointing at the exit to take. */
static void draw_arrow(const roundabout_world *world, canvas *canvas) {
    const car *driven = &world->trip.car;
    const roundabout *here = car_roundabout(driven, &world->town);
    if (!here || world->trip.phase > ROUNDABOUT_DRIVING) {
        return;
    }
    grid_exit way = {here->x, here->y,
                     (uint8_t)grid_next_side(&world->town, here, world->trip.home)};
    vec2 target = roundabout_exit_point(way, 25);
    canvas_push(canvas, (vec2){driven->x, driven->y},
                atan2f(target.y - driven->y, target.x - driven->x), (vec2){1, 1});
    for (int pass = 0; pass < 2; pass++) {
        float width = pass ? 0.42f : 0.72f;
        color tint = pass ? AMBER : INK;
        canvas_line(canvas, (vec2){2.9f, 0}, (vec2){4.9f, 0}, width, tint);
        canvas_polyline(canvas, (vec2[]){{4.2f, -0.7f}, {5, 0}, {4.2f, 0.7f}}, 3, width, tint);
    }
    canvas_pop(canvas);
}

static void draw_map(const roundabout_world *world, canvas *canvas) {
    const grid *town = &world->town;
    vec2 low = {0, 0}, high = {0, 0};
    for (size_t i = 0; i < town->count; i++) {
        float x = (float)town->roundabouts[i].x, y = (float)town->roundabouts[i].y;
        low = (vec2){fminf(low.x, x), fminf(low.y, y)};
        high = (vec2){fmaxf(high.x, x), fmaxf(high.y, y)};
    }
    float pitch = 132 / (fmaxf(2, fmaxf(high.x - low.x, high.y - low.y)) + 1.8f);
    canvas_rect(canvas, (rect){644, 12, 144, 144}, 14, PANEL);
    canvas_push(canvas,
                (vec2){716 - pitch * (low.x + high.x) / 2, 84 - pitch * (low.y + high.y) / 2}, 0,
                (vec2){pitch / GRID_PITCH, pitch / GRID_PITCH});
    for (size_t i = 0; i < town->count; i++) {
        grid_exit way = {town->roundabouts[i].x, town->roundabouts[i].y, 0};
        canvas_arc(canvas, roundabout_exit_point(way, 0), 9, 0, TURN, 5, 0x9FB1C1FF);
        for (; way.side < GRID_SIDES; way.side++) {
            canvas_line(canvas, roundabout_exit_point(way, 10),
                        roundabout_exit_point(way, town->roundabouts[i].joined[way.side] ? 20 : 14),
                        4, 0x9FB1C1FF);
        }
    }
    float unit = GRID_PITCH / pitch;
    vec2 at = {world->trip.car.x, world->trip.car.y};
    draw_little_house(canvas, roundabout_exit_point(world->trip.home, 27), 6.5f * unit, AMBER);
    canvas_circle(canvas, at, 5 * unit, CHALK);
    canvas_circle(canvas, at, 3.6f * unit, RED);
    canvas_pop(canvas);
}

static void draw_dashboard(const journey *trip, canvas *canvas) {
    canvas_rect(canvas, (rect){12, 12, 168, 92}, 14, PANEL);
    canvas_textf(canvas, (vec2){26, 36}, lettering(28, CHALK, ALIGN_LEFT), "%u",
                 (unsigned)trip->score);
    draw_little_house(canvas, (vec2){35, 64}, 7, AMBER);
    canvas_textf(canvas, (vec2){52, 64}, lettering(16, AMBER, ALIGN_LEFT), "%d of %d", trip->homes,
                 ROUNDABOUT_GOAL);
    for (int i = 0; i < ROUNDABOUT_MOST_DENTS; i++) {
        canvas_rect(canvas, (rect){26 + 29 * (float)i, 83, 24, 9}, 4.5f,
                    i < ROUNDABOUT_MOST_DENTS - trip->dents ? RED : 0xFFFFFF28);
    }
    if (trip->phase != ROUNDABOUT_DRIVING) {
        return;
    }
    /* The clock is a speed limit sign, at the side, where it hides no road that lies ahead. */
    uint32_t spare = trip->deadline - trip->clock;
    float size = 1 + 0.3f * expf(-(float)roundabout_since(trip, ROUNDABOUT_TICK) / 8);
    canvas_push(canvas, (vec2){56, 152}, 0, (vec2){size, size});
    canvas_circle(canvas, (vec2){2, 3}, 36, SHADE);
    canvas_circle(canvas, (vec2){0, 0}, 36, RED);
    canvas_circle(canvas, (vec2){0, 0}, 28, spare <= 300 ? AMBER : CHALK);
    canvas_textf(canvas, (vec2){0, -3}, lettering(27, INK, ALIGN_CENTER), "%u",
                 (unsigned)((spare + 59) / 60));
    canvas_text(canvas, (vec2){0, 16}, lettering(10, INK, ALIGN_CENTER), "sec");
    canvas_pop(canvas);
}

static void draw_sign(canvas *canvas, rect area, color fill) {
    canvas_rect(canvas, (rect){area.x + 4, area.y + 6, area.width, area.height}, 16, SHADE);
    canvas_rect(canvas, area, 16, fill);
    canvas_rect_outline(canvas, (rect){area.x + 6, area.y + 6, area.width - 12, area.height - 12},
                        11, 3, CHALK);
}

static void draw_news(const journey *trip, canvas *canvas) {
    static const char *const excuses[] = {"Wrong house!", "They have moved!", "Not this one!",
                                          "Next exit, surely!", "That was the neighbour's!"};
    uint32_t age = roundabout_since(trip, ROUNDABOUT_HOME);
    if (age >= 100) {
        return;
    }
    float size = roundabout_spring(age) * fminf(1, (float)(100 - age) / 8);
    canvas_push(canvas, (vec2){400, 520}, 0, (vec2){size, size});
    draw_sign(canvas, (rect){-160, -36, 320, 72}, SIGN_BLUE);
    canvas_text(canvas, (vec2){0, -11}, lettering(21, CHALK, ALIGN_CENTER),
                excuses[(trip->homes + 4) % 5]);
    canvas_textf(canvas, (vec2){0, 14}, lettering(16, AMBER, ALIGN_CENTER), "+%u%s",
                 (unsigned)trip->award,
                 trip->homes % ROUNDABOUT_REPAIR_EVERY ? "" : ", and a repair");
    canvas_pop(canvas);
}

static void draw_card(const journey *trip, canvas *canvas, const game_view *view) {
    static const char *const headlines[] = {[ROUNDABOUT_TITLE] = "ROUNDABOUT",
                                            [ROUNDABOUT_WON] = "Home at last!",
                                            [ROUNDABOUT_LATE] = "Dinner is cold",
                                            [ROUNDABOUT_WRITTEN_OFF] = "Written off"};
    bool title = trip->phase == ROUNDABOUT_TITLE, lost = trip->phase > ROUNDABOUT_WON;
    float size =
        roundabout_spring(roundabout_since(trip, lost ? ROUNDABOUT_DEFEAT : ROUNDABOUT_VICTORY));
    text_style plain = {.size = 16, .color = CHALK, .align = ALIGN_CENTER};
    canvas_push(canvas, (vec2){412, 96}, 0, (vec2){size, size});
    draw_sign(canvas, (rect){-215, -84, 430, 168}, lost ? 0xA8322DFF : SIGN_BLUE);
    canvas_text(canvas, (vec2){0, -44}, lettering(40, CHALK, ALIGN_CENTER), headlines[trip->phase]);
    if (title) {
        canvas_text(canvas, (vec2){0, -4}, plain, "Follow the arrows home, and mind the traffic.");
        canvas_textf(canvas, (vec2){0, 18}, plain, "Yours is the %dth house. Drifting scores.",
                     ROUNDABOUT_GOAL);
    } else {
        canvas_textf(canvas, (vec2){0, -4}, plain, "%u points, and %d of %d houses.",
                     (unsigned)trip->score, trip->homes, ROUNDABOUT_GOAL);
        canvas_textf(canvas, (vec2){0, 18}, plain, "Your best is %u.", (unsigned)trip->best);
    }
    float pulse = 0.3f + 0.3f * (float)sin(5 * view->seconds);
    canvas_text(canvas, (vec2){0, 52}, lettering(20, color_mix(AMBER, CHALK, pulse), ALIGN_CENTER),
                title ? "Up to drive" : "Space for a new town");
    canvas_pop(canvas);
}

void roundabout_draw(const void *self, canvas *canvas, const game_view *view) {
    const roundabout_world *world = self;
    const journey *trip = &world->trip;
    float crashed = (float)roundabout_since(trip, ROUNDABOUT_CRASH);
    float shake = crashed < 30 ? 9 * expf(-crashed / 7) : 0;
    canvas_rect(canvas, (rect){0, 0, 800, 600}, 0, 0x86C562FF);
    canvas_push(canvas,
                (vec2){400 - ZOOM * trip->camera_x + shake * sinf(1.9f * crashed),
                       300 - ZOOM * trip->camera_y + shake * cosf(2.3f * crashed)},
                0, (vec2){ZOOM, ZOOM});
    roundabout_draw_town(world, canvas);
    roundabout_draw_cars(world, canvas);
    draw_arrow(world, canvas);
    canvas_pop(canvas);
    draw_dashboard(trip, canvas);
    draw_map(world, canvas);
    if (trip->phase == ROUNDABOUT_DRIVING) {
        draw_news(trip, canvas);
    } else {
        draw_card(trip, canvas, view);
    }
    canvas_rect(canvas, (rect){0, 572, 800, 28}, 0, PANEL);
    canvas_text(
        canvas, (vec2){400, 586}, (text_style){.size = 15, .color = CHALK, .align = ALIGN_CENTER},
        "Up: drive   ·   Left, Right: steer   ·   Down: brake, reverse   ·   Space: handbrake");
}
