/* The sky, the scores and the cards between levels. */
#include "draw.h"

#include <stdio.h>

#define SIDE_LEFT 588.0f
#define SIDE_WIDTH 196.0f
#define SIDE_MIDDLE (SIDE_LEFT + SIDE_WIDTH / 2)
#define BOARD_MIDDLE 296.0f
#define HAZE 0xB4BEEAFFU
#define ALARM 0xFF6B78FFU

static text_style centered(float size, color ink, text_face face) {
    return (text_style){size, ink, face, ALIGN_CENTER, 0, 0};
}

/* Dawn comes as the roof lights up. */
static void draw_sky(canvas *canvas, const shift *now, float dawn) {
    canvas_gradient(canvas, (rect){0, 0, 800, 600}, color_mix(0x0E1440FF, 0x33307AFF, dawn),
                    color_mix(0x2B2260FF, 0xC8607AFF, dawn));
    for (uint32_t star = 1; star <= 70; star++) {
        vec2 at = {(float)(star * star * 7919 % 800), (float)(star * 4817 % 560)};
        float twinkle = 0.55f + 0.35f * tas_sin(cycle(now->clock, 200) + (float)star);
        canvas_circle(canvas, at, star % 3 ? 1 : 1.6f, color_fade(PAPER, twinkle * (1 - dawn / 2)));
    }
    for (uint32_t house = 0; house < 20; house++) {
        float height = (float)(14 + house * house * 37 % 42);
        canvas_rect(canvas, (rect){(float)house * 40, 600 - height, 41, height}, 0, 0x14123AFF);
    }
}

static void draw_gauge(canvas *canvas, const shift *now, int lit, int goal, float dawn) {
    vec2 at = {SIDE_MIDDLE, 158};
    for (int ray = 0; ray < 24; ray++) {
        float angle = (float)ray * 0.2618f - 1.5708f, x = tas_cos(angle), y = tas_sin(angle);
        float reach = ray % 2 ? 57.0f : 63.0f;
        canvas_line(canvas, (vec2){at.x + 49 * x, at.y + 49 * y},
                    (vec2){at.x + reach * x, at.y + reach * y}, 5,
                    (float)ray + 1 <= dawn * 24 ? SUNLIGHT : 0x34468EFF);
    }
    canvas_glow(canvas, at, 75, color_fade(SUNLIGHT, 0.35f * dawn));
    canvas_circle(canvas, at, 41, NIGHT);
    canvas_textf(canvas, (vec2){at.x, at.y - 8}, centered(30, SUNLIGHT, FACE_BOLD), "%d", lit);
    canvas_textf(canvas, (vec2){at.x, at.y + 17}, centered(13, HAZE, FACE_REGULAR), "of %d lit",
                 goal);

    unsigned seconds = (unsigned)floodfill_seconds_left(now);
    canvas_textf(canvas, (vec2){SIDE_LEFT + 44, 250},
                 centered(24, seconds <= 10 ? ALARM : PAPER, FACE_MONO), "%u:%02u", seconds / 60,
                 seconds % 60);
    for (int life = 0; life < MOST_LIVES; life++) {
        vec2 bulb = {SIDE_LEFT + 99 + (float)life * 19, 247};
        canvas_rect(canvas, (rect){bulb.x - 3, bulb.y + 5, 6, 7}, 2, 0x667089FF);
        canvas_circle(canvas, bulb, 7, life < now->lives ? 0xFFF2B0FF : 0x2A3570FF);
    }
}

static void draw_seat(canvas *canvas, const shift *now, int index, bool in_match) {
    static const char *const keys[] = {"Arrow keys", "W A S D"};
    const lamplighter *player = &now->players[index];
    float y = 312 + (float)index * 58;
    text_style big = {22, floodfill_player_color(index), FACE_BOLD, ALIGN_LEFT, 0, 0};
    text_style small = {13, HAZE, FACE_REGULAR, ALIGN_LEFT, 0, 0};
    floodfill_draw_player(canvas, index, (vec2){SIDE_LEFT + 34, y + 4}, (vec2){0, 0}, 0,
                          !player->joined);
    if (player->joined) {
        canvas_textf(canvas, (vec2){SIDE_LEFT + 64, y - 9}, big, "%u", (unsigned)player->score);
    } else {
        big.size = 16;
        canvas_text(canvas, (vec2){SIDE_LEFT + 64, y - 8}, big,
                    in_match ? "Empty seat" : "Move to join");
    }
    canvas_text(canvas, (vec2){SIDE_LEFT + 64, y + 13}, small,
                player->connected ? "Connected"
                : in_match        ? "Not connected"
                                  : keys[index]);
}

static void draw_side(canvas *canvas, const shift *now, const campaign *all, bool in_match) {
    static const char *const habits[] = {NULL, "Keeps to the dark", "Eats your trail",
                                         "Hunts you down"};
    const char *name = all->levels[now->level].name;
    canvas_textf(canvas, (vec2){SIDE_MIDDLE, 44}, centered(12, HAZE, FACE_BOLD), "ROOF %d OF %d",
                 now->level + 1, all->count);
    text_style style = centered(21, PAPER, FACE_BOLD);
    float width = canvas_text_size(canvas, style, name).x;
    style.size *= width > SIDE_WIDTH - 16 ? (SIDE_WIDTH - 16) / width : 1;
    canvas_text(canvas, (vec2){SIDE_MIDDLE, 67}, style, name);
    for (int i = 0; i < FLOODFILL_PLAYERS; i++) {
        draw_seat(canvas, now, i, in_match);
    }
    canvas_rect(canvas, (rect){SIDE_LEFT + 14, 406, SIDE_WIDTH - 28, 1}, 0, 0x34468EFF);
    for (int kind = ENEMY_CRAWLER; kind < ENEMY_KIND_COUNT; kind++) {
        float y = 394 + (float)kind * 40;
        floodfill_draw_enemy(canvas, (enemy_kind)kind, (vec2){SIDE_LEFT + 34, y}, (vec2){0, 0}, 0);
        canvas_text(canvas, (vec2){SIDE_LEFT + 64, y},
                    (text_style){13, HAZE, FACE_REGULAR, ALIGN_LEFT, 0, 0}, habits[kind]);
    }
    canvas_textf(canvas, (vec2){SIDE_MIDDLE, 555}, centered(14, PAPER, FACE_BOLD), "Best %u",
                 (unsigned)now->best);
}

static void draw_card(canvas *canvas, uint32_t age, const char *headline, color ink,
                      const char *detail, const char *prompt) {
    float size = 0.6f + 0.4f * ease_out(age, 14), height = prompt ? 170.0f : 130.0f;
    canvas_push(canvas, (vec2){BOARD_MIDDLE, 300}, 0, (vec2){size, size});
    canvas_rect(canvas, (rect){-190, -70, 380, height}, 22, color_fade(NIGHT, 0.94f));
    canvas_rect_outline(canvas, (rect){-190, -70, 380, height}, 22, 2, ink);
    canvas_text(canvas, (vec2){0, -24}, centered(42, ink, FACE_BOLD), headline);
    canvas_text(canvas, (vec2){0, 24}, centered(18, PAPER, FACE_REGULAR), detail);
    if (prompt && age >= RESTART_TICKS) {
        canvas_text(canvas, (vec2){0, 66}, centered(17, SUNLIGHT, FACE_BOLD), prompt);
    }
    canvas_pop(canvas);
}

/* A lamplighter rings a crawler, over and over. */
static void draw_lesson(canvas *canvas, uint32_t clock) {
    static const vec2 ring[] = {{-2, -1}, {-1, -1}, {0, -1}, {1, -1}, {2, -1}, {2, 0},  {2, 1},
                                {1, 1},   {0, 1},   {-1, 1}, {-2, 1}, {-2, 0}, {-2, -1}};
    uint32_t tick = clock % 200, steps = tick < 120 ? tick / 10 : 12;
    canvas_push(canvas, (vec2){BOARD_MIDDLE, 272}, 0, (vec2){1, 1});
    for (uint32_t i = 0; i < 15; i++) {
        vec2 at = i < 12 ? ring[i] : (vec2){(float)i - 13, 0};
        bool lit = i < 12 ? i <= steps : steps >= 11;
        canvas_rect(canvas, (rect){at.x * CELL_SIZE - 15.5f, at.y * CELL_SIZE - 15.5f, 31, 31}, 4,
                    lit ? SUNLIGHT : 0x2A3A80FF);
    }
    if (steps < 11) {
        floodfill_draw_enemy(canvas, ENEMY_CRAWLER, (vec2){0, 0},
                             ring[steps].x < 0 ? (vec2){-1, 0} : (vec2){1, 0}, cycle(clock, 44));
    } else {
        canvas_glow(canvas, (vec2){0, 0}, 90, color_fade(PAPER, 1 - ease_out(tick - 110, 50)));
    }
    vec2 from = ring[steps], to = ring[steps < 12 ? steps + 1 : steps];
    vec2 way = {to.x - from.x, to.y - from.y};
    float share = (float)(tick % 10) / 10;
    floodfill_draw_player(
        canvas, 0,
        (vec2){(from.x + way.x * share) * CELL_SIZE, (from.y + way.y * share) * CELL_SIZE}, way,
        cycle(clock, 20), false);
    canvas_pop(canvas);
}

static void draw_title(canvas *canvas, const shift *now, const game_view *view) {
    rect card = {BOARD_MIDDLE - 220, 92, 440, 416};
    text_style words = {16, PAPER, FACE_REGULAR, ALIGN_CENTER, 390, 0};
    canvas_rect(canvas, card, 26, color_fade(NIGHT, 0.96f));
    canvas_rect_outline(canvas, card, 26, 2, SUNLIGHT);
    canvas_text(canvas, (vec2){BOARD_MIDDLE, 152}, centered(62, SUNLIGHT, FACE_BOLD), "Floodfill");
    draw_lesson(canvas, now->clock);
    canvas_text(canvas, (vec2){BOARD_MIDDLE, 358}, words,
                "Walk on panels to light them. Close a loop to light all inside it and zap the "
                "pests there. A loop with a chimney, a plank or a hole in it leaks.");
    float pulse = 0.75f + 0.25f * tas_sin((float)view->seconds * 5);
    canvas_text(canvas, (vec2){BOARD_MIDDLE, 464},
                centered(21, color_fade(SUNLIGHT, pulse), FACE_BOLD), "Press Space to start");
}

static void draw_phase(canvas *canvas, const shift *now, const level *played,
                       const game_view *view) {
    enum {
        RIPPLE_TICKS = 50
    };
    uint32_t age = now->clock - now->phase_began;
    char detail[80];
    snprintf(detail, sizeof detail, "You scored %u", (unsigned)floodfill_score(now));
    if (now->phase == SHIFT_TITLE) {
        draw_title(canvas, now, view);
    } else if (now->phase == SHIFT_READY && age < READY_TICKS - 20) {
        snprintf(detail, sizeof detail, "Light %d panels in %d seconds", floodfill_goal(played),
                 played->seconds);
        draw_card(canvas, age, "Get ready", PAPER, detail, NULL);
    } else if (now->phase == SHIFT_CLEARED && age >= RIPPLE_TICKS) {
        snprintf(detail, sizeof detail, "A bonus for %u seconds to spare",
                 (unsigned)floodfill_seconds_left(now));
        draw_card(canvas, age - RIPPLE_TICKS, "Roof lit!", SUNLIGHT, detail, NULL);
    } else if (now->phase == SHIFT_LOST) {
        draw_card(canvas, age, now->lives == 0 ? "Lights out" : "Out of time", ALARM, detail,
                  view->in_match ? "Space: again" : "Space: again    Backspace: rewind");
    } else if (now->phase == SHIFT_WON) {
        draw_card(canvas, age, "Good morning!", SUNLIGHT, detail, "Space: play again");
    }
}

static float shake_of(const shift *now) {
    float shake = 0;
    for (const burst *each = now->bursts; each < now->bursts + MOST_BURSTS; each++) {
        if (each->kind == BURST_HURT || each->kind == BURST_ZAP) {
            shake += 3 * (1 - ease_out(now->clock - each->born, 30));
        }
    }
    return shake * tas_sin(cycle(now->clock, 5));
}

void floodfill_draw(const void *self, canvas *canvas, const game_view *view) {
    const campaign *all = &((const floodfill *)self)->campaign;
    const shift *now = &((const floodfill *)self)->shift;
    const level *played = &all->levels[now->level];
    int lit = flood_count(now->tiles, TILE_LIT), goal = floodfill_goal(played);
    float dawn = lit < goal ? (float)lit / (float)goal : 1;
    draw_sky(canvas, now, dawn);
    canvas_rect(canvas, (rect){SIDE_LEFT, 24, SIDE_WIDTH, 552}, 16, 0x121740FF);
    draw_side(canvas, now, all, view->in_match);
    draw_gauge(canvas, now, lit, goal, dawn);
    canvas_push(canvas, (vec2){24 + shake_of(now), 28}, 0, (vec2){1, 1});
    floodfill_draw_board(canvas, now);
    canvas_pop(canvas);
    draw_phase(canvas, now, played, view);
}
