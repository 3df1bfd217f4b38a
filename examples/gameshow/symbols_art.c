#include "symbols_art.h"

static void draw_smiling_star(canvas *pen) {
    draw_star(pen, (vec2){0, 2}, 29, 0, BRASS);
    draw_star(pen, (vec2){0, 2}, 24, 0, GOLD);
    canvas_ellipse(pen, (vec2){-4, 0}, (vec2){1.6F, 2.6F}, INK);
    canvas_ellipse(pen, (vec2){4, 0}, (vec2){1.6F, 2.6F}, INK);
    canvas_arc(pen, (vec2){0, 3}, 5, 0.6F, PI - 0.6F, 1.6F, INK);
}

static void draw_cherries(canvas *pen) {
    static const vec2 stalks[] = {{-12, 4}, {-7, -10}, {4, -21}, {9, -8}, {11, 6}};
    static const vec2 fruit[] = {{-12, 9}, {11, 12}};
    canvas_polyline(pen, stalks, TAS_COUNT(stalks), 3, TEAL);
    canvas_push(pen, (vec2){13, -19}, 0.3F, (vec2){1, 1});
    canvas_ellipse(pen, (vec2){0, 0}, (vec2){10, 5}, MINT);
    canvas_pop(pen);
    for (size_t index = 0; index < TAS_COUNT(fruit); index++) {
        vec2 at = fruit[index];
        canvas_circle(pen, at, 12.5F, VELVET);
        canvas_circle(pen, (vec2){at.x - 1, at.y - 1}, 10.5F, CHERRY);
        canvas_circle(pen, (vec2){at.x - 4, at.y - 5}, 3, CREAM);
    }
}

static void draw_bell(canvas *pen) {
    static const vec2 skirt[] = {{-14, -7}, {14, -7}, {19, 13}, {-19, 13}};
    canvas_circle(pen, (vec2){0, -21}, 4, WOOD);
    canvas_circle(pen, (vec2){0, 19}, 6, WOOD);
    canvas_circle(pen, (vec2){0, -6}, 14, TANGERINE);
    canvas_polygon(pen, skirt, TAS_COUNT(skirt), TANGERINE);
    canvas_line(pen, (vec2){-20, 13}, (vec2){20, 13}, 8, color_mix(TANGERINE, VELVET, 0.35F));
    canvas_arc(pen, (vec2){0, -5}, 9, PI - 0.2F, PI + 1, 3, CREAM);
}

static void draw_gem(canvas *pen) {
    static const vec2 outline[] = {{-14, -18}, {14, -18}, {25, -5}, {0, 24}, {-25, -5}};
    static const vec2 crown[] = {{-14, -18}, {14, -18}, {25, -5}, {-25, -5}};
    static const vec2 table[] = {{0, -18}, {10, -5}, {-10, -5}};
    static const vec2 pavilion[] = {{-10, -5}, {10, -5}, {0, 24}};
    canvas_polygon(pen, outline, TAS_COUNT(outline), color_mix(SKY, PLUM, 0.4F));
    canvas_polygon(pen, crown, TAS_COUNT(crown), SKY);
    canvas_polygon(pen, table, TAS_COUNT(table), color_mix(SKY, WHITE, 0.65F));
    canvas_polygon(pen, pavilion, TAS_COUNT(pavilion), SKY);
    draw_star(pen, (vec2){15, -16}, 6, 0.4F, WHITE);
}

static void draw_sock(canvas *pen) {
    static const vec2 shape[] = {{7, -14}, {7, 8}, {-12, 16}};
    canvas_polyline(pen, shape, TAS_COUNT(shape), 20, PLUM);
    canvas_polyline(pen, shape, TAS_COUNT(shape), 16, VIOLET);
    canvas_circle(pen, (vec2){-13, 16}, 7.5F, MINT);
    canvas_circle(pen, (vec2){9, 10}, 6, MINT);
    canvas_rect(pen, (rect){-4, -25, 22, 10}, 3, PLUM);
    canvas_rect(pen, (rect){-2, -23, 18, 6}, 2, WHITE);
    canvas_rect(pen, (rect){-1, -11, 16, 3.5F}, 0, MINT);
    canvas_rect(pen, (rect){-1, -4, 16, 3.5F}, 0, MINT);
}

void draw_symbol(canvas *pen, reel_symbol symbol, vec2 center, float scale) {
    static void (*const painters[SYMBOL_COUNT])(canvas *) = {
        [SYMBOL_STAR] = draw_smiling_star, [SYMBOL_CHERRIES] = draw_cherries,
        [SYMBOL_BELL] = draw_bell,         [SYMBOL_GEM] = draw_gem,
        [SYMBOL_SOCK] = draw_sock,
    };
    canvas_push(pen, center, 0, (vec2){scale, scale});
    painters[symbol](pen);
    canvas_pop(pen);
}
