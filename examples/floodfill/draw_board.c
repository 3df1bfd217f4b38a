/* The roof, and what happens on it. */
#include "draw.h"

enum {
    FLASH_TICKS = 22,
    BURST_TICKS = 60
};

static vec2 middle_of(int cell) {
    int column = cell % BOARD_SIDE, row = cell / BOARD_SIDE;
    return (vec2){((float)column + 0.5f) * CELL_SIZE, ((float)row + 0.5f) * CELL_SIZE};
}

static vec2 place_of(const walker *body) {
    return (vec2){((float)floodfill_x(body) / 256 + 0.5f) * CELL_SIZE,
                  ((float)floodfill_y(body) / 256 + 0.5f) * CELL_SIZE};
}

static vec2 look_of(const walker *body) {
    return (vec2){(float)heading_x(body->heading), (float)heading_y(body->heading)};
}

static rect square(vec2 middle, float half) {
    return (rect){middle.x - half, middle.y - half, 2 * half, 2 * half};
}

static void draw_panel(canvas *canvas, vec2 at, float half, color glass, color wire) {
    canvas_rect(canvas, square(at, half), 4, glass);
    canvas_rect(canvas, (rect){at.x - 0.5f, at.y - half + 2, 1, 2 * half - 4}, 0, wire);
    canvas_rect(canvas, (rect){at.x - half + 2, at.y - 0.5f, 2 * half - 4, 1}, 0, wire);
}

/* A blue edge shows where the dark gets in. */
static void draw_leaks(canvas *canvas, const shift *now, int cell) {
    vec2 at = middle_of(cell);
    for (int way = 0; way < HEADING_COUNT; way++) {
        if (!is_panel(now->tiles, cell_beside(cell, way))) {
            float x = (float)heading_x(way), y = (float)heading_y(way);
            canvas_line(canvas, (vec2){at.x + 14 * x - 11 * y, at.y + 14 * y - 11 * x},
                        (vec2){at.x + 14 * x + 11 * y, at.y + 14 * y + 11 * x}, 2, 0x6F8CFFFF);
        }
    }
}

static void draw_panel_at(canvas *canvas, const shift *now, int cell) {
    vec2 at = middle_of(cell);
    uint32_t changed = now->changed_at[cell];
    float settled = changed == 0 ? 1 : ease_out(now->clock - changed, FLASH_TICKS);
    bool odd = (cell + cell / BOARD_SIDE) % 2;
    if (now->tiles[cell] == TILE_LIT && changed <= now->clock) {
        color glass = color_mix(0xFFFFFFFF, odd ? SUNLIGHT : 0xFFBB38FF, settled);
        draw_panel(canvas, at, 18 - 2.5f * settled, glass, 0xE08A1E90);
        return;
    }
    color glass = color_mix(0x7BDB4FFF, odd ? 0x22306CFF : 0x1E2A62FF, settled);
    draw_panel(canvas, at, 15.5f, glass, 0x34468EFF);
    draw_leaks(canvas, now, cell);
}

static void draw_wall(canvas *canvas, vec2 at) {
    canvas_rect(canvas, square(at, 16), 4, 0x6E3B45FF);
    canvas_rect(canvas, (rect){at.x - 16, at.y - 19, 32, 26}, 4, 0xA8625AFF);
    canvas_rect(canvas, (rect){at.x - 10, at.y - 14, 20, 15}, 3, 0x2A1626FF);
    canvas_rect(canvas, (rect){at.x - 14, at.y + 11, 28, 1}, 0, 0x4A2535FF);
}

static void draw_catwalk(canvas *canvas, vec2 at) {
    for (int plank = 0; plank < 3; plank++) {
        rect area = {at.x - 16, at.y - 16 + (float)plank * 11.3f, 32, 9.5f};
        canvas_rect(canvas, area, 2, plank == 1 ? 0x667089FF : 0x59627CFF);
    }
}

static void draw_tiles(canvas *canvas, const shift *now) {
    for (int cell = 0; cell < BOARD_CELLS; cell++) {
        vec2 at = middle_of(cell);
        if (now->tiles[cell] != TILE_HOLE) {
            canvas_rect(canvas, (rect){at.x - 20, at.y - 20, 40, 45}, 5, 0x070A20FF);
        }
    }
    for (int cell = 0; cell < BOARD_CELLS; cell++) {
        if (is_panel(now->tiles, cell)) {
            draw_panel_at(canvas, now, cell);
        } else if (now->tiles[cell] == TILE_WALL) {
            draw_wall(canvas, middle_of(cell));
        } else if (now->tiles[cell] == TILE_CATWALK) {
            draw_catwalk(canvas, middle_of(cell));
        }
    }
}

static void draw_burst(canvas *canvas, const burst *shown, uint32_t age) {
    static const color paints[BURST_KIND_COUNT] = {0, PAPER, 0xD9B8FFFF, 0xFF4D5EFF};
    vec2 at = middle_of(shown->cell);
    float spread = ease_out(age, BURST_TICKS), left = 1 - (float)age / BURST_TICKS;
    color paint = paints[shown->kind];
    canvas_arc(canvas, at, 8 + 44 * spread, 0, 6.2832f, 5 * (1 - spread), color_fade(paint, left));
    for (int spark = 0; spark < 12; spark++) {
        float angle = (float)(spark + shown->cell) * 2.4f;
        float reach = (float)(30 + spark % 4 * 14) * spread;
        vec2 place = {at.x + reach * tas_cos(angle),
                      at.y + reach * tas_sin(angle) + 20 * (1 - left)};
        canvas_circle(canvas, place, 4.5f * left, paint);
    }
    if (shown->points > 0) {
        float opacity = left > 0.25f ? 1 : 4 * left;
        vec2 label = {at.x < 30 ? 30 : at.x, (at.y < 50 ? 50 : at.y) - 14 - 24 * spread};
        text_style style = {17, color_fade(paint, opacity), FACE_BOLD, ALIGN_CENTER, 0, 0};
        canvas_rect(canvas, (rect){label.x - 34, label.y - 12, 68, 24}, 12,
                    color_fade(NIGHT, 0.85f * opacity));
        canvas_textf(canvas, label, style, "+%u", (unsigned)shown->points);
    }
}

static void draw_lamplighter(canvas *canvas, const shift *now, int index) {
    const lamplighter *player = &now->players[index];
    const walker *body = &player->body;
    bool dazed = player->shield > SHIELD_TICKS - STUN_TICKS || now->phase == SHIFT_LOST;
    bool moving = (body->stride > 0 && !dazed) || now->phase == SHIFT_CLEARED;
    floodfill_draw_player(canvas, index, place_of(body), look_of(body),
                          moving ? cycle(now->clock, 14) : 0, dazed);
    if (player->shield > 0 && now->phase == SHIFT_PLAYING) {
        canvas_arc(canvas, place_of(body), 23, 0, 6.2832f * (float)player->shield / SHIELD_TICKS, 3,
                   PAPER);
    }
    if (now->phase == SHIFT_READY) {
        canvas_arc(canvas, place_of(body), 28 + 4 * tas_sin(cycle(now->clock, 30)), 0, 6.2832f, 3,
                   floodfill_player_color(index));
    }
}

void floodfill_draw_board(canvas *canvas, const shift *now) {
    draw_tiles(canvas, now);
    for (int i = 0; i < MOST_ENEMIES; i++) {
        const enemy *each = &now->enemies[i];
        if (each->kind != ENEMY_NONE) {
            floodfill_draw_enemy(canvas, (enemy_kind)each->kind, place_of(&each->body),
                                 look_of(&each->body), cycle(now->clock, 44) + (float)i);
        }
    }
    for (int i = 0; i < FLOODFILL_PLAYERS; i++) {
        if (now->players[i].joined) {
            draw_lamplighter(canvas, now, i);
        }
    }
    for (const burst *each = now->bursts; each < now->bursts + MOST_BURSTS; each++) {
        if (each->kind != BURST_NONE && now->clock - each->born < BURST_TICKS) {
            draw_burst(canvas, each, now->clock - each->born);
        }
    }
}
