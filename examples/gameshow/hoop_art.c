#include "art.h"
#include "hoop.h"

#include <math.h>

#define RIM_MIDDLE ((RIM_LEFT + RIM_RIGHT) / 2.0F)

enum {
    PREVIEW_FRAMES = 24
};

/* The flight is a pure function of the click, so the path needs no state. */
static void draw_path(canvas *canvas, vec2 aim, int32_t frames, color fill) {
    ball flying = ball_thrown_at(aim);
    for (int32_t frame = 1; frame <= frames && frame < HOOP_FRAMES; frame++) {
        unsigned events = ball_fly(&flying);
        if (frame % 3 == 0) {
            canvas_circle(canvas, flying.position, 4.2F, SHADE);
            canvas_circle(canvas, flying.position, 3, fill);
        }
        if (events & (BALL_HIT_FLOOR | BALL_SCORED)) {
            break;
        }
    }
}

/* Edged in ink, to show on the dark stage and on the host's pale bubble alike. */
static void draw_aim(canvas *canvas, vec2 aim, color stroke) {
    canvas_circle(canvas, aim, 11, INK);
    canvas_arc(canvas, aim, 8, 0, 2 * PI, 2.5F, stroke);
    canvas_circle(canvas, aim, 3, stroke);
    rect tag = {aim.x - 88, aim.y + 2, 76, 20};
    canvas_rect(canvas, tag, 10, INK);
    text_style style = {14, stroke, FACE_BOLD, ALIGN_CENTER, 0, 0};
    canvas_textf(canvas, area_center(tag), style, "%d, %d", (int)aim.x, (int)aim.y);
}

static void draw_ball(canvas *canvas, const ball *flying) {
    const float radius = BALL_RADIUS;
    float height = progress(flying->position.y, STAGE_FLOOR, 0);
    canvas_ellipse(canvas, (vec2){flying->position.x, STAGE_FLOOR},
                   (vec2){18 - 10 * height, 5 - 2 * height}, SHADE);
    canvas_push(canvas, flying->position, flying->angle, (vec2){1, 1});
    canvas_circle(canvas, (vec2){0, 0}, radius + 1, INK);
    canvas_circle(canvas, (vec2){0, 0}, radius - 1, TANGERINE);
    canvas_line(canvas, (vec2){-radius, 0}, (vec2){radius, 0}, 1.6F, INK);
    canvas_line(canvas, (vec2){0, -radius}, (vec2){0, radius}, 1.6F, INK);
    canvas_arc(canvas, (vec2){-22, 0}, 15, -0.86F, 0.86F, 1.6F, INK);
    canvas_arc(canvas, (vec2){22, 0}, 15, PI - 0.86F, PI + 0.86F, 1.6F, INK);
    canvas_pop(canvas);
    canvas_circle(canvas, (vec2){flying->position.x + 5, flying->position.y - 7}, 4,
                  color_fade(WHITE, 0.4F));
}

static void draw_stand(canvas *canvas) {
    canvas_ellipse(canvas, (vec2){738, STAGE_FLOOR}, (vec2){36, 7}, SHADE);
    vec2 post[] = {{738, STAGE_FLOOR - 8}, {738, 276}, {730, 256}, {BOARD_X, 246}};
    canvas_polyline(canvas, post, TAS_COUNT(post), 14, INK);
    canvas_polyline(canvas, post, TAS_COUNT(post), 9, STEEL);
    canvas_rect(canvas, (rect){722, 392, 32, 88}, 8, INK);
    canvas_rect(canvas, (rect){725, 395, 26, 82}, 6, TEAL);
    draw_star(canvas, (vec2){738, 420}, 9, 0, GOLD);
    canvas_line(canvas, (vec2){BOARD_X, BOARD_TOP}, (vec2){BOARD_X, BOARD_BOTTOM}, 15, INK);
    canvas_line(canvas, (vec2){BOARD_X, BOARD_TOP}, (vec2){BOARD_X, BOARD_BOTTOM}, 10, WHITE);
    canvas_line(canvas, (vec2){BOARD_X, 240}, (vec2){BOARD_X, RIM_Y}, 10, CHERRY);
}

static vec2 knot(int column, int row, float swing) {
    float depth = (float)row / 4;
    float half_width = (RIM_RIGHT - RIM_LEFT) / 2.0F - 11 * sqrtf(depth);
    return (vec2){RIM_MIDDLE + half_width * ((float)column / 4 - 1) + swing * depth,
                  RIM_Y + 52 * depth};
}

static void draw_net(const scene_view *view) {
    canvas *canvas = view->canvas;
    float age = (float)view->show->phase_clock;
    float swing =
        view->show->cheering ? 12 * sinf(age / 3) * expf(-age / 30) : sinf(view->time * 2);
    for (int row = 0; row < 4; row++) {
        for (int column = row % 2; column <= 8; column += 2) {
            for (int next = column - 1; next <= column + 1; next += 2) {
                if (next >= 0 && next <= 8) {
                    canvas_line(canvas, knot(column, row, swing), knot(next, row + 1, swing), 1.8F,
                                CREAM);
                }
            }
        }
    }
    canvas_line(canvas, (vec2){RIM_LEFT, RIM_Y}, (vec2){BOARD_X - 5, RIM_Y}, 9, INK);
    canvas_line(canvas, (vec2){RIM_LEFT, RIM_Y}, (vec2){BOARD_X - 5, RIM_Y}, 6, CHERRY);
    if (view->show->cheering) {
        draw_burst(canvas, (vec2){RIM_MIDDLE, RIM_Y}, 90, age / 30, GOLD);
    }
}

static void draw(const void *self, const scene_view *view) {
    const hoop *round = self;
    draw_countdown(view, (vec2){256, 206}, round->frames_left, HOOP_FRAMES);
    draw_stand(view->canvas);
    contestant_mood mood = contestant_mood_now(view->show);
    draw_contestant(view, (vec2){274, STAGE_FLOOR}, 1,
                    mood == CONTESTANT_CALM ? CONTESTANT_DETERMINED : mood);
}

static void draw_front(const void *self, const scene_view *view) {
    const hoop *round = self;
    canvas *canvas = view->canvas;
    if (round->thrown) {
        draw_path(canvas, round->aim, view->show->clock - round->thrown_at, color_fade(GOLD, 0.8F));
        draw_aim(canvas, round->aim, GOLD);
    } else if (view->player->hovering && view->show->phase == PHASE_PLAYING) {
        draw_path(canvas, view->player->pointer, PREVIEW_FRAMES, SKY);
        draw_aim(canvas, view->player->pointer, SKY);
    }
    draw_ball(canvas, &round->ball);
    draw_net(view);
}

const scene_art hoop_art = {.draw = draw, .draw_front = draw_front};
