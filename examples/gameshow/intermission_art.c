/* The scoreboard, and the contestant's side of the talk. */
#include "art.h"
#include "intermission.h"

#include <math.h>

static const struct {
    scene_id scene;
    const char *name;
} rounds[] = {{SCENE_CHOICE, "Quiz"}, {SCENE_HOOP, "Hoop"},      {SCENE_TYPING, "Spell"},
              {SCENE_SLOTS, "Slots"}, {SCENE_MEGASLOTS, "Mega"}, {SCENE_DUCK, "Duck"}};

static void draw_medal(const scene_view *view, size_t index) {
    canvas *canvas = view->canvas;
    vec2 center = {305 + 72 * (float)index, 212};
    int ahead = (int)rounds[index].scene - view->show->scene;
    float pulse = ahead == 1 ? 0.5F + 0.5F * sinf(view->time * 6) : 0;
    canvas_circle(canvas, center, 28 + 2 * pulse,
                  ahead < 0 ? BRASS : color_mix(PLUM, MINT, ahead == 1 ? 0.5F + pulse / 2 : 0));
    canvas_circle(canvas, center, 24, ahead < 0 ? VELVET : INK);
    if (ahead < 0) {
        float earned = ahead == -1 ? progress((float)view->show->clock, 5, 35) : 1;
        draw_star(canvas, center, 21 * ease_pop(earned), 2 * PI * ease_in_out(earned), GOLD);
        draw_burst(canvas, center, 56, earned > 0 ? earned : -1, GOLD);
    } else {
        char number[] = {(char)('1' + index), 0};
        draw_label(canvas, center, 24, ahead == 1 ? MINT : VIOLET, number);
    }
    draw_label(canvas, (vec2){center.x, 257}, 15, ahead <= 1 ? CREAM : VIOLET, rounds[index].name);
}

static void draw_podium(canvas *canvas, float x) {
    canvas_ellipse(canvas, (vec2){x, 490}, (vec2){62, 9}, SHADE);
    canvas_polygon(canvas, (vec2[]){{x - 54, 428}, {x + 54, 428}, {x + 44, 490}, {x - 44, 490}}, 4,
                   TEAL);
    canvas_rect(canvas, (rect){x - 61, 420, 122, 13}, 5, GOLD);
    canvas_rect(canvas, (rect){x - 33, 444, 66, 32}, 7, INK);
    draw_label(canvas, (vec2){x, 460}, 20, GOLD, "PIP");
}

static void draw(const void *self, const scene_view *view) {
    const intermission *talk = self;
    const script_line *line = &scripts[view->show->scene].lines[talk->line];
    draw_marquee(view, (rect){260, 170, 450, 106}, NIGHT);
    for (size_t index = 0; index < TAS_COUNT(rounds); index++) {
        draw_medal(view, index);
    }
    contestant_mood mood =
        line->by_contestant ? CONTESTANT_DETERMINED : contestant_mood_now(view->show);
    draw_contestant(view, (vec2){672, 474}, 1.15F, mood);
    draw_podium(view->canvas, 672);
    if (line->by_contestant) {
        int32_t age = view->player->paused ? WIN_FRAMES : view->show->clock - talk->line_began;
        draw_bubble(view->canvas, (rect){250, 326, 346, 68}, (vec2){672, 366},
                    color_mix(SKY, WHITE, 0.7F), line->text, age);
    }
    float blink = 0.7F + 0.3F * (float)sin(view->player->seconds * 4);
    draw_label(view->canvas, (vec2){423, 415}, 15, color_fade(CREAM, blink),
               view->player->paused ? "Paused. Press P to go on" : "Click to go on");
}

const scene_art intermission_art = {.draw = draw};
