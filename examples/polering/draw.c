/* The cables, the surfer and the words. */
#include "draw.h"

#include <math.h>

static text_style lettering(float size, color tint, text_align align) {
    return (text_style){size,  tint, FACE_BOLD,
                        align, 0,    color_fade(INK, (float)(tint & 255) / 400)};
}

static float age_of(const polering *world, polering_event event) {
    return (float)polering_since(world, event);
}

/* The cable twangs where she came down. That is for the eye alone. */
static vec2 on_cable(const polering *world, float x, float share) {
    float age = age_of(world, POLERING_LAND), near = fmaxf(0, 1 - fabsf(x - SURFER_X) / 260);
    float twang = age < 40 ? 7 * sinf(age * 0.55f) * (1 - age / 40) : 0;
    return (vec2){x, ring_cable(&world->ring, x).y + twang * near * sinf(share * TURN / 2)};
}

static void draw_span(const polering *world, canvas *canvas, int place) {
    float from = ring_x(&world->ring, place - 1), to = ring_x(&world->ring, place);
    vec2 points[21];
    for (int i = 0; i <= 20; i++) {
        points[i] = on_cable(world, from + (to - from) * (float)i / 20, (float)i / 20);
    }
    canvas_polyline(canvas, points, 21, 3.5f, INK);
    canvas_polyline(canvas, points + 16, 5, 9, color_fade(GOLD, 0.25f));
    canvas_polyline(canvas, points + 16, 5, 3.5f, GOLD);
}

static void draw_pole(canvas *canvas, vec2 top) {
    canvas_rect(canvas, (rect){top.x - 5, top.y + 4, 10, RAIL_Y - top.y}, 2, 0x432A52FF);
    canvas_rect(canvas, (rect){top.x + 2, top.y + 4, 3, RAIL_Y - top.y}, 1, 0x8A5068FF);
    canvas_polyline(
        canvas, (vec2[]){{top.x - 20, top.y + 28}, {top.x, top.y + 52}, {top.x + 20, top.y + 28}},
        3, 3, 0x432A52FF);
    canvas_rect(canvas, (rect){top.x - 28, top.y + 24, 56, 7}, 3, 0x432A52FF);
    canvas_rect(canvas, (rect){top.x - 6, top.y - 2, 12, 11}, 4, TEAL);
}

static void draw_crow(const polering *world, canvas *canvas, vec2 at, bool startled) {
    float flown = startled ? fmaxf(0, SURFER_X + 18 - at.x) : 0;
    float beat = sinf((float)(world->clock % 628) * (startled ? 0.8f : 0.1f));
    canvas_push(canvas, (vec2){at.x + 0.3f * flown, at.y - 0.012f * flown * flown - flown},
                0.06f * beat, (vec2){1.2f, 1.2f});
    canvas_line(canvas, (vec2){0, 0}, (vec2){0, -8}, 2, GOLD);
    canvas_polygon(canvas, (vec2[]){{4, -18}, {22, -8}, {4, -7}}, 3, INK);
    canvas_ellipse(canvas, (vec2){0, -14}, (vec2){11, 9}, INK);
    canvas_polygon(canvas, (vec2[]){{-13, -27}, {-23, -22}, {-13, -20}}, 3, GOLD);
    canvas_circle(canvas, (vec2){-8, -24}, 7, INK);
    canvas_circle(canvas, (vec2){-9, -25}, 3, CREAM);
    canvas_circle(canvas, (vec2){-10, -25}, 1.4f, INK);
    if (startled) {
        canvas_polygon(canvas, (vec2[]){{-5, -15}, {8, -15}, {10, -15 + 24 * beat}}, 3, INK);
    }
    canvas_pop(canvas);
}

static void draw_burst(canvas *canvas, vec2 at, float age, int count, float reach) {
    static const color tints[] = {GOLD, CREAM, TEAL, CORAL};
    float share = age / 40, spread = reach * share * (2 - share);
    for (int i = 0; share < 1 && i < count; i++) {
        float angle = (float)i * 2.4f, far = spread * (0.5f + 0.125f * (float)(i % 5));
        canvas_circle(canvas,
                      (vec2){at.x + far * cosf(angle) - 2 * age,
                             at.y + far * sinf(angle) + 30 * share * share},
                      4.5f * (1 - share), tints[i % 4]);
    }
}

static void draw_balloon(const polering *world, canvas *canvas, vec2 at, color tint) {
    float sway = sinf((float)(world->clock % 120) * TURN / 120);
    canvas_push(canvas, at, 0.12f * sway, (vec2){1, 1});
    canvas_polyline(canvas, (vec2[]){{0, 16}, {2, 26}, {-2, 35}, {1, 44}}, 4, 1.2f, CREAM);
    canvas_polygon(canvas, (vec2[]){{0, 14}, {4, 21}, {-4, 21}}, 3, tint);
    canvas_ellipse(canvas, (vec2){0, 0}, (vec2){14, 17}, tint);
    canvas_ellipse(canvas, (vec2){-5, -6}, (vec2){3, 5}, 0xFFFFFF90);
    canvas_pop(canvas);
}

static void draw_line_side(const polering *world, canvas *canvas) {
    for (int place = 0; place < RING_POLES; place++) {
        const pole *end = &world->ring.poles[ring_slot(&world->ring, place)];
        vec2 at = {ring_x(&world->ring, place), end->top};
        if (place > 0) {
            draw_span(world, canvas, place);
        }
        draw_pole(canvas, at);
        if (place > 0 && polering_crow(world, place, &at)) {
            draw_crow(world, canvas, at, end->crow_gone);
        }
        if (polering_balloon(world, place, &at) && !end->balloon_gone) {
            draw_balloon(world, canvas, at, end->luck % 2 ? TEAL : GOLD);
        }
    }
}

/* About her middle, with the board 22 below. */
static void draw_figure(canvas *canvas, float crouch, float flutter, bool dazed) {
    vec2 hip = {-3, 2 + 8 * crouch}, neck = {1 + 6 * crouch, -14 + 13 * crouch};
    vec2 head = {neck.x + 2, neck.y - 11}, scarf[6];
    for (int i = 0; i < 6; i++) {
        float along = (float)i;
        scarf[i] = (vec2){neck.x - 7 * along, neck.y - 2 + 0.9f * along * sinf(along - flutter)};
    }
    canvas_polyline(canvas, scarf, 6, 5, CORAL);
    canvas_polyline(canvas, (vec2[]){{-12, 18}, {-6, 11 + 2 * crouch}, hip, {9, 9}, {11, 18}}, 5, 6,
                    INK);
    canvas_line(canvas, hip, neck, 13, CREAM);
    canvas_line(canvas, neck, (vec2){-19, -7 + 18 * crouch}, 4.5f, CREAM);
    canvas_line(canvas, neck, (vec2){22, dazed ? -26 : -12 + 27 * crouch}, 4.5f, CREAM);
    canvas_circle(canvas, head, 10, 0xE8A877FF);
    canvas_arc(canvas, head, 8, 0.45f * TURN, 0.87f * TURN, 7, CORAL);
    canvas_rect(canvas, (rect){head.x + 1, head.y - 4, 11, 6}, 3, INK);
    canvas_rect(canvas, (rect){head.x + 5, head.y - 3, 5, 3}, 1.5f, 0x7BDFF2FF);
    canvas_polyline(canvas, (vec2[]){{-28, 17}, {-20, 21}, {20, 21}, {30, 15}}, 4, 6, TEAL);
    for (int i = 0; dazed && i < 3; i++) {
        float angle = 0.4f * flutter + (float)i * TURN / 3;
        canvas_circle(canvas, (vec2){head.x + 16 * cosf(angle), head.y - 16 + 4 * sinf(angle)}, 3,
                      GOLD);
    }
}

static void draw_surfer(const polering *world, canvas *canvas) {
    const surfer *rider = &world->rider;
    float flutter = (float)(world->clock % 628) * 0.5f;
    float hurt = fminf(age_of(world, POLERING_WIPEOUT), age_of(world, POLERING_CROW));
    float squash = fmaxf(0, 1 - age_of(world, POLERING_LAND) / 16);
    float angle = rider->angle * TURN / 360;
    if (!rider->flying) {
        /* The slope jumps at a pole; the board's two ends do not. */
        float rear = ring_cable(&world->ring, SURFER_X - 16).y;
        angle = atan2f(ring_cable(&world->ring, SURFER_X + 16).y - rear, 32);
        angle += hurt < 50 ? 0.6f * sinf(hurt * 0.5f) * (1 - hurt / 50) : 0;
    }
    for (int i = 0; !rider->flying && world->speed > 50 && i < 9; i++) {
        float life = (float)((world->clock + (uint32_t)i * 5) % 14) / 14;
        float x = SURFER_X - 16 - life * (40 + 0.3f * rider->lift);
        float y = ring_cable(&world->ring, x).y - life * (float)(i * 7 % 26);
        canvas_circle(canvas, (vec2){x, y}, (2.2f + rider->lift / 90) * (1 - life), GOLD);
    }
    vec2 middle = {SURFER_X, rider->y - 25};
    bool spinning = rider->flying && world->jump_held;
    if (spinning) {
        canvas_arc(canvas, middle, 42, angle + 1.6f, angle + 3.6f, 4, 0xFFF4DC60);
    }
    canvas_push(canvas, middle, angle, (vec2){1 + 0.15f * squash, 1});
    draw_figure(canvas,
                spinning        ? 1
                : rider->flying ? 0
                                : fmaxf(0.25f, squash),
                flutter, hurt < 70);
    canvas_pop(canvas);
    draw_burst(canvas, middle, age_of(world, POLERING_POP), 10, 60);
    for (int flips = 1; flips <= SURFER_MOST_FLIPS; flips++) {
        draw_burst(canvas, (vec2){SURFER_X, ring_cable(&world->ring, SURFER_X).y},
                   age_of(world, (polering_event)(POLERING_SINGLE + flips - 1)), 12 * flips,
                   60 + 40 * (float)flips);
    }
}

static void draw_news(const polering *world, canvas *canvas) {
    static const char *const headlines[] = {"All aboard!",  "Flip!",         "Double flip!",
                                            "TRIPLE FLIP!", "Wipeout!",      "Caw!",
                                            "Yawn...",      "GOLDEN TICKET!"};
    float age = age_of(world, world->news), opacity = fminf(1, (100 - age) / 20);
    if (opacity <= 0) {
        return;
    }
    float size = 1 - expf(-age / 5) * cosf(age / 2.5f);
    int flips = world->news - POLERING_SINGLE + 1;
    bool bad = world->news >= POLERING_WIPEOUT && world->news <= POLERING_YAWN;
    text_style small = lettering(20, color_fade(CREAM, opacity), ALIGN_CENTER);
    canvas_push(canvas, (vec2){520, 150}, -0.05f, (vec2){size + 0.01f, size + 0.01f});
    canvas_text(canvas, (vec2){0, 0},
                lettering(40, color_fade(bad ? CREAM : GOLD, opacity), ALIGN_CENTER),
                headlines[world->news]);
    if (bad) {
        canvas_text(canvas, (vec2){0, 38}, small,
                    world->run.warned ? "Once more, and a wagon goes" : "A wagon has had enough");
    } else if (flips >= 1 && flips <= SURFER_MOST_FLIPS) {
        canvas_textf(canvas, (vec2){0, 38}, small, "+%u", (unsigned)polering_points(flips));
    }
    canvas_pop(canvas);
}

static void draw_meter(canvas *canvas, float y, const char *name, float share, color tint) {
    canvas_text(canvas, (vec2){630, y}, lettering(14, CREAM, ALIGN_RIGHT), name);
    canvas_rect(canvas, (rect){640, y - 7, 140, 14}, 7, 0x2B1B3D90);
    if (share > 0) {
        canvas_rect(canvas, (rect){642, y - 5, 10 + 126 * fminf(share, 1), 10}, 5, tint);
    }
}

static void draw_score(const polering *world, canvas *canvas) {
    const polering_run *run = &world->run;
    float patience = polering_patience(world);
    canvas_textf(canvas, (vec2){22, 34}, lettering(38, CREAM, ALIGN_LEFT), "%u",
                 (unsigned)run->score);
    canvas_textf(canvas, (vec2){23, 66}, lettering(14, GOLD, ALIGN_LEFT), "best %u",
                 (unsigned)world->best);
    draw_meter(canvas, 24, "golden ticket", (float)run->score / POLERING_GOAL, GOLD);
    draw_meter(canvas, 46, "cheer", (float)run->cheer / POLERING_MOST_CHEER, TEAL);
    draw_meter(canvas, 68, "patience", patience, patience < 0.3f ? CORAL : CREAM);
}

static void draw_card(const polering *world, canvas *canvas, const game_view *view) {
    bool over = world->phase == POLERING_OVER, won = world->run.score >= POLERING_GOAL;
    float drop = over ? expf(-age_of(world, POLERING_LAST_STOP) / 8) : 0;
    text_style plain = {.size = 18, .color = CREAM, .align = ALIGN_CENTER};
    canvas_push(canvas, (vec2){400, 28 - 260 * drop}, 0, (vec2){1, 1});
    canvas_rect(canvas, (rect){-280, 0, 560, 204}, 20, 0x2B1B3DE0);
    canvas_text(canvas, (vec2){0, 46}, lettering(48, GOLD, ALIGN_CENTER),
                !over ? "POLE RING"
                : won ? "Star of the line!"
                      : "End of the line");
    if (over) {
        canvas_textf(canvas, (vec2){0, 100}, plain, "You scored %u. Your best is %u.",
                     (unsigned)world->run.score, (unsigned)world->best);
    } else {
        canvas_text(canvas, (vec2){0, 100}, plain, "Flip to keep the passengers pedalling.");
    }
    canvas_textf(canvas, (vec2){0, 126}, plain,
                 won ? "You passed %d: the golden ticket is yours."
                     : "Jump off gold cable for height. %d points win.",
                 POLERING_GOAL);
    float pulse = 0.8f + 0.2f * (float)sin(5 * view->seconds);
    canvas_text(canvas, (vec2){0, 170}, lettering(22, color_fade(TEAL, pulse), ALIGN_CENTER),
                over ? "Space to ride again" : "Space to ride");
    canvas_pop(canvas);
}

void polering_draw(const void *self, canvas *canvas, const game_view *view) {
    const polering *world = self;
    float above = fmaxf(0, 240 - world->rider.y), rise = above * above / (above + 260);
    polering_draw_scenery(world, canvas, rise);
    canvas_push(canvas, (vec2){0, rise}, 0, (vec2){1, 1});
    draw_line_side(world, canvas);
    polering_draw_ground(world, canvas);
    polering_draw_train(world, canvas);
    draw_surfer(world, canvas);
    canvas_pop(canvas);
    if (world->phase == POLERING_RIDING) {
        draw_score(world, canvas);
        draw_news(world, canvas);
    } else {
        draw_card(world, canvas, view);
    }
    canvas_rect(canvas, (rect){0, 570, 800, 30}, 0, INK);
    canvas_text(canvas, (vec2){400, 584},
                (text_style){.size = 15, .color = 0xD9B8C4FF, .align = ALIGN_CENTER},
                "Space: jump   ·   hold: spin   ·   let go to land upright   ·   Down: dive");
}
