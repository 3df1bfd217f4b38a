#include "duck.h"
#include "shooting_art.h"

#include <math.h>

enum {
    WATER_LINE = 388,
    COUNTER_TOP = 436
};

typedef enum duck_face {
    DUCK_STARTLED,
    DUCK_DIZZY,
    DUCK_COOL
} duck_face;

static const rect booth = {240, 178, 490, 262};
static const vec2 gun_grip = {560, 462};

static void draw_duck_eyes(canvas *pen, duck_face face) {
    for (int eye = 0; eye < 2; eye++) {
        vec2 at = {-27 + 16 * (float)eye, -27};
        if (face == DUCK_COOL) {
            canvas_rect(pen, (rect){at.x - 8, at.y - 5, 15, 12}, 4, INK);
            canvas_line(pen, (vec2){at.x - 8, at.y - 4}, (vec2){at.x + 14, at.y - 4}, 3, INK);
            continue;
        }
        canvas_ellipse(pen, at, (vec2){7.5F, 9}, WHITE);
        if (face == DUCK_DIZZY) {
            canvas_line(pen, (vec2){at.x - 4, at.y - 4}, (vec2){at.x + 4, at.y + 4}, 2.5F, INK);
            canvas_line(pen, (vec2){at.x - 4, at.y + 4}, (vec2){at.x + 4, at.y - 4}, 2.5F, INK);
        } else {
            canvas_circle(pen, (vec2){at.x - 1, at.y + 1}, 3.6F, INK);
            canvas_circle(pen, (vec2){at.x - 2, at.y}, 1.2F, WHITE);
            canvas_arc(pen, at, 12, -2.1F, -1.1F, 2, WOOD);
        }
    }
}

static void draw_duck(canvas *pen, vec2 center, float angle, float scale, duck_face face) {
    static const vec2 tail[] = {{22, 2}, {50, -10}, {38, 26}};
    static const vec2 bow_left[] = {{-16, 4}, {-28, -2}, {-28, 11}};
    static const vec2 bow_right[] = {{-16, 4}, {-4, -2}, {-4, 11}};
    color shade = color_mix(GOLD, TANGERINE, 0.45F);
    canvas_push(pen, center, angle, (vec2){scale, scale});
    canvas_ellipse(pen, (vec2){-8, 42}, (vec2){11, 5}, TANGERINE);
    canvas_ellipse(pen, (vec2){14, 42}, (vec2){11, 5}, TANGERINE);
    canvas_polygon(pen, tail, TAS_COUNT(tail), GOLD);
    canvas_ellipse(pen, (vec2){4, 17}, (vec2){37, 25}, shade);
    canvas_ellipse(pen, (vec2){3, 14}, (vec2){36, 23}, GOLD);
    canvas_ellipse(pen, (vec2){14, 15}, (vec2){18, 11}, shade);
    canvas_line(pen, (vec2){-15, -42}, (vec2){-10, -53}, 4, GOLD);
    canvas_line(pen, (vec2){-17, -42}, (vec2){-20, -52}, 4, GOLD);
    canvas_circle(pen, (vec2){-16, -22}, 24, GOLD);
    canvas_circle(pen, (vec2){-3, -14}, 5, color_fade(PINK, 0.7F));
    canvas_ellipse(pen, (vec2){-33, -7}, (vec2){13, 5}, color_mix(TANGERINE, VELVET, 0.35F));
    canvas_ellipse(pen, (vec2){-35, -13}, (vec2){17, 6}, TANGERINE);
    canvas_polygon(pen, bow_left, TAS_COUNT(bow_left), CHERRY);
    canvas_polygon(pen, bow_right, TAS_COUNT(bow_right), CHERRY);
    canvas_circle(pen, (vec2){-16, 4}, 3.5F, VELVET);
    draw_duck_eyes(pen, face);
    canvas_pop(pen);
}

static void draw_scenery(const scene_view *view) {
    canvas *pen = view->canvas;
    canvas_gradient(pen, booth, SKY, CREAM);
    canvas_glow(pen, (vec2){660, 250}, 70, WHITE);
    canvas_circle(pen, (vec2){660, 250}, 22, CREAM);
    for (int cloud = 0; cloud < 3; cloud++) {
        vec2 at = {310 + 135 * (float)cloud + 8 * sinf(view->time + (float)cloud * 2),
                   240 + 26 * (float)(cloud % 2)};
        canvas_line(pen, (vec2){at.x, booth.y}, at, 1, SHADE);
        canvas_line(pen, (vec2){at.x - 24, at.y + 6}, (vec2){at.x + 24, at.y + 6}, 20, WHITE);
        canvas_circle(pen, at, 16, WHITE);
    }
    canvas_ellipse(pen, (vec2){340, 400}, (vec2){170, 70}, color_mix(MINT, CREAM, 0.3F));
    canvas_ellipse(pen, (vec2){640, 410}, (vec2){200, 72}, MINT);
    for (int stalk = 0; stalk < 6; stalk++) {
        float x = (stalk < 3 ? 262.0F : 632.0F) + 15 * (float)stalk;
        vec2 tip = {x + 5 * sinf(view->time * 2 + (float)stalk), 305 + 30 * scatter(stalk, 3)};
        canvas_line(pen, (vec2){x, WATER_LINE + 10}, tip, 3, TEAL);
        canvas_line(pen, tip, (vec2){tip.x, tip.y + 18}, 8, WOOD);
    }
}

/* Cut-outs that rock from side to side, as in a fairground. */
static void draw_waves(const scene_view *view, int row) {
    color fill = color_mix(SKY, PLUM, 0.15F + 0.2F * (float)row);
    float top = WATER_LINE + 17 * (float)row;
    float sway = 14 * sinf(view->time * 2 + (float)row * 2);
    for (int crest = -1; crest < 14; crest++) {
        vec2 at = {booth.x + 40 * (float)crest + sway, top + 14};
        canvas_circle(view->canvas, at, 26, color_mix(fill, WHITE, 0.6F));
        canvas_circle(view->canvas, (vec2){at.x, at.y + 4}, 27, fill);
    }
}

static void draw_duck_in_play(const duck_state *duck, const scene_view *view) {
    canvas *pen = view->canvas;
    int32_t clock = view->show->clock;
    float since_shot = (float)clock - (float)duck->shot_at;
    if (duck->shot == SHOT_HIT_DUCK) {
        vec2 hit = duck_position(duck, duck->shot_at);
        float fall = ease_in_out(progress(since_shot, 0, 50));
        vec2 at = {hit.x, hit.y + (362 - hit.y) * fall - 40 * sinf(PI * fall)};
        draw_duck(pen, at, 2 * PI * fall + 0.15F * sinf(view->time * 4), 1, DUCK_DIZZY);
        for (int star = 0; star < 3; star++) {
            float turn = view->time * 5 + (float)star * 2 * PI / 3;
            draw_star(pen, (vec2){at.x - 16 + 30 * cosf(turn), at.y - 58 + 7 * sinf(turn)}, 8, turn,
                      TANGERINE);
        }
    } else if (duck_is_up(clock)) {
        float tilt = 0.04F * (float)(DUCK_APPEARS + DUCK_FRAMES / 2.0F - (float)clock);
        draw_duck(pen, duck_position(duck, clock), tilt, 1, DUCK_STARTLED);
    } else if (duck->shot == SHOT_MISSED && clock > DUCK_APPEARS + DUCK_FRAMES) {
        float safe_for = fminf(since_shot, (float)(clock - DUCK_APPEARS - DUCK_FRAMES));
        float y = 460 - 98 * ease_pop(progress(safe_for, 20, 45));
        draw_duck(pen, (vec2){duck->lane, y}, 0.1F * sinf(view->time * 6), 1, DUCK_COOL);
    }
    /* Bubbles give away where it will come up. */
    for (int bubble = 0; bubble < 6; bubble++) {
        float rise = ((float)clock - (float)(DUCK_APPEARS - 90 + 10 * bubble)) / 40;
        if (rise > 0 && rise < 1) {
            vec2 at = {duck->lane + 50 * (scatter(bubble, 4) - 0.2F), WATER_LINE - 55 * rise};
            canvas_arc(pen, at, 4 + 6 * rise, 0, 2 * PI, 2.5F, color_fade(TEAL, 1 - rise * rise));
        }
    }
    draw_burst(pen, (vec2){duck->lane - 36, WATER_LINE - 14}, 60,
               ((float)clock - DUCK_APPEARS - DUCK_FRAMES) / 20, WHITE);
}

static void draw_stall(const duck_state *duck, canvas *pen) {
    canvas_rect(pen, (rect){booth.x - 12, 170, 14, 280}, 3, WOOD);
    canvas_rect(pen, (rect){booth.x + booth.width - 2, 170, 14, 280}, 3, WOOD);
    for (int stripe = 0; stripe < 13; stripe++) {
        rect flap = {booth.x - 15 + 40 * (float)stripe, 156, 40, 52};
        color fill = stripe % 2 ? CREAM : CHERRY;
        canvas_rect(pen, (rect){flap.x, flap.y + 6, flap.width, flap.height}, 20, SHADE);
        canvas_rect(pen, flap, 20, fill);
        canvas_rect(pen, (rect){flap.x, flap.y, flap.width, 26}, 0, fill);
    }
    canvas_rect(pen, (rect){booth.x - 20, 150, booth.width + 40, 10}, 5, GOLD);
    canvas_rect(pen, (rect){booth.x - 12, COUNTER_TOP, booth.width + 24, 50}, 4,
                color_mix(WOOD, INK, 0.35F));
    canvas_rect(pen, (rect){booth.x - 22, COUNTER_TOP - 4, booth.width + 44, 12}, 5, WOOD);
    draw_duck(pen, (vec2){278, 467}, 0, 0.36F, DUCK_STARTLED);
    draw_label(pen, (vec2){384, 465}, 16, CREAM, "WIN A PRIZE!");
    canvas_rect(pen, (rect){626, 450, 100, 30}, 15, INK);
    draw_label(pen, (vec2){698, 465}, 18, CREAM, duck->shot == SHOT_UNFIRED ? "× 1" : "× 0");
    draw_cork(pen, (vec2){654, 465}, 0, 1.4F);
}

static void draw(const void *self, const scene_view *view) {
    canvas_push_clip(view->canvas, booth);
    draw_scenery(view);
    draw_duck_in_play(self, view);
    for (int row = 0; row < 3; row++) {
        draw_waves(view, row);
    }
    canvas_pop(view->canvas);
    draw_stall(self, view->canvas);
}

static void draw_front(const void *self, const scene_view *view) {
    const duck_state *duck = self;
    bool fired = duck->shot != SHOT_UNFIRED;
    float age = (float)view->show->clock - (float)duck->shot_at;
    vec2 shot = {duck->shot_x, duck->shot_y};
    vec2 aim = view->player->hovering ? view->player->pointer : area_center(booth);
    aim = fired ? shot : aim;
    draw_popgun(view->canvas, gun_grip, atan2f(aim.y - gun_grip.y, aim.x - gun_grip.x), 1.3F,
                fired ? 1 - progress(age, 0, 12) : 0);
    if (fired) {
        draw_shot(view->canvas, gun_grip, shot, age);
    }
    if (duck->shot == SHOT_HIT_DUCK) {
        draw_exclamation(view->canvas, (vec2){shot.x, shot.y - 40}, age / 50, GOLD, "QUACK!");
    } else if (duck->shot == SHOT_UNSEEN) {
        draw_exclamation(view->canvas, (vec2){shot.x + 110, shot.y}, age / 50, GOLD, "BONK!");
    }
    draw_crosshair(view);
}

const scene_art duck_art = {.draw = draw, .draw_front = draw_front};
