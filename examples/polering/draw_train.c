/* The train, and the passengers who pedal it. */
#include "draw.h"

#include <math.h>

enum {
    WAGON_PITCH = 158,
    FRONT_WAGON_X = 455
};

typedef enum mood {
    MOOD_CONTENT,
    MOOD_CHEERING,
    MOOD_BORED
} mood;

static void draw_wheel(canvas *canvas, vec2 hub, float radius, float angle) {
    canvas_circle(canvas, hub, radius, INK);
    canvas_arc(canvas, hub, radius - 3, 0, TURN, 2, CREAM);
    for (int i = 0; i < 3; i++) {
        vec2 spoke = {(radius - 3) * cosf(angle + (float)i * TURN / 6),
                      (radius - 3) * sinf(angle + (float)i * TURN / 6)};
        canvas_line(canvas, (vec2){hub.x - spoke.x, hub.y - spoke.y},
                    (vec2){hub.x + spoke.x, hub.y + spoke.y}, 1.2f, CREAM);
    }
    canvas_circle(canvas, hub, 3, GOLD);
}

static void draw_head(canvas *canvas, vec2 at, int who, mood feeling) {
    static const color skins[] = {0xFFD7B5FF, 0xC68B59FF, 0x8D5A3BFF, 0xF1B98CFF};
    static const color hats[] = {CORAL, INK, GOLD, TEAL, CREAM};
    canvas_circle(canvas, at, 10, skins[who % 4]);
    canvas_arc(canvas, at, 8, 0.53f * TURN, 0.88f * TURN, 6, hats[who % 5]);
    if (feeling == MOOD_BORED) {
        canvas_line(canvas, (vec2){at.x + 2, at.y + 1}, (vec2){at.x + 7, at.y + 1}, 1.4f, INK);
        canvas_text(canvas, (vec2){at.x + 6, at.y - 22},
                    (text_style){.size = 15, .color = CREAM, .face = FACE_BOLD}, "zZ");
        return;
    }
    canvas_circle(canvas, (vec2){at.x + 1, at.y - 1}, 1.4f, INK);
    canvas_circle(canvas, (vec2){at.x + 6.5f, at.y - 1}, 1.4f, INK);
    if (feeling == MOOD_CHEERING) {
        canvas_circle(canvas, (vec2){at.x + 4, at.y + 5}, 2.8f, INK);
    } else {
        canvas_arc(canvas, (vec2){at.x + 4, at.y + 2}, 3.5f, 0.6f, 2.5f, 1.2f, INK);
    }
}

static void draw_passenger(canvas *canvas, float x, int who, mood feeling, float crank) {
    static const color shirts[] = {CREAM, 0x7BDFF2FF, 0xFF9F68FF, 0xB8F28BFF};
    color shirt = shirts[who * 3 % 4];
    float beat = feeling == MOOD_BORED ? 1 : crank + (float)who;
    float hop = feeling == MOOD_CHEERING ? 4 * fabsf(sinf(beat)) : sinf(2 * beat);
    vec2 hip = {x - 6, -50}, neck = {x + (feeling == MOOD_BORED ? -11.0f : 0), -68 - hop};
    canvas_line(canvas, hip, (vec2){x - 8, -28}, 3, INK);
    for (int leg = 0; leg < 2; leg++) {
        float angle = beat + (float)leg * TURN / 2;
        vec2 foot = {x + 6 + 6 * cosf(angle), -33 + 5 * sinf(angle)};
        canvas_polyline(canvas, (vec2[]){hip, {x + 9, foot.y - 16}, foot}, 3, 5,
                        leg ? 0x3A5BA0FF : 0x2B3F75FF);
    }
    canvas_line(canvas, hip, neck, 13, shirt);
    if (feeling == MOOD_CHEERING) {
        canvas_line(canvas, neck, (vec2){x - 15, neck.y - 20 + hop}, 4, shirt);
        canvas_line(canvas, neck, (vec2){x + 17, neck.y - 18 - hop}, 4, shirt);
    } else {
        canvas_line(canvas, neck, (vec2){x + 16, -58}, 4, shirt);
    }
    canvas_line(canvas, (vec2){x + 17, -58}, (vec2){x + 19, -28}, 2.5f, INK);
    draw_head(canvas, (vec2){neck.x + 1, neck.y - 13}, who, feeling);
}

static mood mood_of(const polering *world, int wagon, int seat) {
    /* Boredom spreads from the back. */
    int from_back = (world->run.wagons - 1 - wagon) * POLERING_SEATS + seat;
    if (from_back < world->run.bored) {
        return MOOD_BORED;
    }
    bool good = (world->news >= POLERING_SINGLE && world->news <= POLERING_TRIPLE) ||
                world->news == POLERING_GOLDEN_TICKET;
    return good && polering_since(world, world->news) < 90 ? MOOD_CHEERING : MOOD_CONTENT;
}

static void draw_wagon(const polering *world, canvas *canvas, int wagon, float x, float crank) {
    static const color paints[POLERING_WAGONS] = {TEAL, GOLD, CORAL};
    bool loose = world->run.warned && wagon == world->run.wagons - 1;
    canvas_push(canvas, (vec2){x, RAIL_Y}, loose ? 0.02f * sinf(4 * crank) : 0, (vec2){1, 1});
    canvas_line(canvas, (vec2){66, -22}, (vec2){92, -22}, 4,
                loose && world->clock / 10 % 2 ? CORAL : INK);
    for (int seat = 0; seat < POLERING_SEATS; seat++) {
        draw_passenger(canvas, (float)(seat - 1) * 44 - 3, wagon * POLERING_SEATS + seat,
                       mood_of(world, wagon, seat), crank);
    }
    canvas_rect(canvas, (rect){-71, -30, 142, 16}, 6, paints[wagon]);
    canvas_rect(canvas, (rect){-64, -25, 128, 3}, 1.5f, 0xFFFFFF80);
    draw_wheel(canvas, (vec2){-46, -12}, 12, 2 * crank);
    draw_wheel(canvas, (vec2){46, -12}, 12, 2 * crank);
    canvas_pop(canvas);
}

static void draw_engine(const polering *world, canvas *canvas, float crank) {
    canvas_push(canvas, (vec2){FRONT_WAGON_X + 150, RAIL_Y}, 0, (vec2){1, 1});
    canvas_polygon(canvas, (vec2[]){{66, -50}, {190, -72}, {190, -18}}, 3, 0xFFF1BE28);
    canvas_line(canvas, (vec2){-55, -28}, (vec2){-55, -100}, 3, INK);
    canvas_line(canvas, (vec2){0, -28}, (vec2){0, -100}, 3, INK);
    draw_passenger(canvas, -30, 11, MOOD_CONTENT, crank);
    canvas_rect(canvas, (rect){-63, -106, 72, 9}, 4, CORAL);
    canvas_line(canvas, (vec2){40, -60}, (vec2){40, -104}, 2.5f, INK);
    float flap = 4 * sinf((float)(world->clock % 20) * TURN / 20);
    canvas_polygon(canvas, (vec2[]){{40, -104}, {40, -88}, {14, -96 + flap}}, 3, GOLD);
    canvas_rect(canvas, (rect){0, -66, 66, 40}, 17, CORAL);
    canvas_rect(canvas, (rect){22, -66, 5, 40}, 0, GOLD);
    canvas_circle(canvas, (vec2){64, -49}, 6, CREAM);
    canvas_rect(canvas, (rect){-62, -30, 128, 14}, 5, 0xB23A48FF);
    canvas_polygon(canvas, (vec2[]){{60, -26}, {82, -3}, {60, -3}}, 3, GOLD);
    draw_wheel(canvas, (vec2){-38, -15}, 15, 2 * crank);
    draw_wheel(canvas, (vec2){10, -12}, 12, 2 * crank);
    draw_wheel(canvas, (vec2){42, -12}, 12, 2 * crank);
    canvas_pop(canvas);
}

void polering_draw_train(const polering *world, canvas *canvas) {
    float crank = world->scenery * TURN / 200;
    float adrift = (float)polering_since(world, POLERING_UNCOUPLE);
    for (int wagon = 0; wagon < POLERING_WAGONS; wagon++) {
        float x = (float)(FRONT_WAGON_X - wagon * WAGON_PITCH);
        if (wagon < world->run.wagons) {
            draw_wagon(world, canvas, wagon, x, crank);
        } else if (wagon == world->run.wagons && adrift < 150) {
            draw_wagon(world, canvas, wagon, x - 0.03f * adrift * adrift, crank);
        }
    }
    draw_engine(world, canvas, crank);
}
