/* Three prizes on plinths, under a board with the run's statistics. */
#include "art.h"
#include "prizes.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

static void draw_toaster(canvas *canvas, float time) {
    float pop = 12 * fmaxf(sinf(time * 3), 0);
    canvas_rect(canvas, (rect){-22, -66 - pop, 44, 40}, 11, WOOD);
    canvas_rect(canvas, (rect){-18, -62 - pop, 36, 36}, 8, CREAM);
    canvas_rect(canvas, (rect){34, -34, 14, 8}, 3, CHERRY);
    canvas_rect(canvas, (rect){-40, -52, 80, 52}, 17, INK);
    canvas_rect(canvas, (rect){-37, -49, 74, 46}, 15, STEEL);
    canvas_line(canvas, (vec2){-26, -38}, (vec2){-26, -18}, 5, WHITE);
    canvas_circle(canvas, (vec2){18, -19}, 6, CHERRY);
}

static void draw_duck(canvas *canvas, float time) {
    float nod = 2 * sinf(time * 5);
    canvas_polygon(canvas, (vec2[]){{18, -36}, {44, -46}, {32, -14}}, 3, GOLD);
    canvas_ellipse(canvas, (vec2){3, -21}, (vec2){33, 21}, GOLD);
    canvas_ellipse(canvas, (vec2){-35, -47 + nod}, (vec2){13, 6}, TANGERINE);
    canvas_circle(canvas, (vec2){-14, -52 + nod}, 19, GOLD);
    canvas_circle(canvas, (vec2){-20, -56 + nod}, 3.5F, INK);
    draw_segment(canvas, (vec2){9, -26}, (vec2){17, 14}, -0.2F, PI - 0.2F, BRASS);
}

static void draw_cup(canvas *canvas, float time) {
    canvas_line(canvas, (vec2){-8, -70}, (vec2){-15, -90}, 5, SKY);
    canvas_line(canvas, (vec2){6, -70}, (vec2){11, -93}, 5, CHERRY);
    canvas_arc(canvas, (vec2){-28, -56}, 13, 0, 2 * PI, 5, BRASS);
    canvas_arc(canvas, (vec2){28, -56}, 13, 0, 2 * PI, 5, BRASS);
    canvas_rect(canvas, (rect){-5, -34, 10, 26}, 0, BRASS);
    canvas_rect(canvas, (rect){-22, -12, 44, 12}, 4, GOLD);
    draw_segment(canvas, (vec2){0, -76}, (vec2){31, 48}, 0, PI, GOLD);
    draw_star(canvas, (vec2){0, -56}, 12 + sinf(time * 5), 0, CREAM);
}

static void draw_gift_box(canvas *canvas) {
    canvas_arc(canvas, (vec2){-10, -76}, 8, 0, 2 * PI, 5, GOLD);
    canvas_arc(canvas, (vec2){10, -76}, 8, 0, 2 * PI, 5, GOLD);
    canvas_rect(canvas, (rect){-34, -58, 68, 58}, 4, VELVET);
    canvas_rect(canvas, (rect){-39, -69, 78, 17}, 4, CHERRY);
    canvas_rect(canvas, (rect){-7, -69, 14, 69}, 1, GOLD);
}

static void draw_plinth(const prizes *won, const scene_view *view, int index) {
    static void (*const draw_prize[PRIZE_COUNT])(canvas *, float) = {draw_toaster, draw_duck,
                                                                     draw_cup};
    canvas *canvas = view->canvas;
    vec2 top = {285 + 128 * (float)index, 424 - 12 * (float)index};
    float shown = progress((float)(view->show->clock - (index + 1) * FRAMES_PER_PRIZE), 0, 24);
    canvas_ellipse(canvas, (vec2){top.x, STAGE_FLOOR}, (vec2){58, 9}, SHADE);
    canvas_rect(canvas, (rect){top.x - 44, top.y, 88, STAGE_FLOOR - top.y}, 5, TEAL);
    canvas_rect(canvas, (rect){top.x - 52, top.y, 104, 12}, 5, CREAM);
    draw_star(canvas, (vec2){top.x, (top.y + STAGE_FLOOR) / 2 + 6}, 13, 0, GOLD);
    if (index < won->unveiled) {
        vec2 middle = {top.x, top.y - 40};
        canvas_glow(canvas, middle, 80, color_fade(GOLD, 0.4F));
        canvas_push(canvas, top, 0, (vec2){ease_pop(shown), ease_pop(shown)});
        draw_prize[index](canvas, view->time);
        canvas_pop(canvas);
        draw_burst(canvas, middle, 90, shown, GOLD);
    } else {
        canvas_push(canvas, top, index == won->unveiled ? 0.05F * sinf(view->time * 18) : 0,
                    (vec2){1, 1});
        draw_gift_box(canvas);
        canvas_pop(canvas);
    }
}

static void draw_statistics(const scene_view *view) {
    static const char *const names[] = {"FRAMES", "TIME", "RERECORDS"};
    /* The clock stopped when the prizes began. */
    int64_t frames = view->player->frame - view->show->clock;
    if (view->show->phase == PHASE_OPENING) {
        frames += CURTAIN_FRAMES - view->show->phase_clock;
    }
    int64_t seconds = frames / FRAMES_PER_SECOND;
    char values[3][32];
    snprintf(values[0], sizeof values[0], "%" PRId64, frames);
    snprintf(values[1], sizeof values[1], "%" PRId64 ":%02d", seconds / 60, (int)(seconds % 60));
    snprintf(values[2], sizeof values[2], "%" PRIu64, view->player->rerecords);
    draw_marquee(view, (rect){250, 168, 470, 92}, NIGHT);
    for (int column = 0; column < 3; column++) {
        float x = 335 + 150 * (float)column;
        draw_label(view->canvas, (vec2){x, 203}, 36, GOLD, values[column]);
        draw_label(view->canvas, (vec2){x, 240}, 14, CREAM, names[column]);
    }
}

static void draw(const void *self, const scene_view *view) {
    draw_statistics(view);
    for (int index = 0; index < PRIZE_COUNT; index++) {
        draw_plinth(self, view, index);
    }
    draw_contestant(view, (vec2){680, STAGE_FLOOR}, 1.15F, CONTESTANT_HAPPY);
}

const scene_art prizes_art = {.draw = draw};
