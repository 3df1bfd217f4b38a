#include "duel.h"
#include "glove_art.h"
#include "shooting_art.h"
#include "vector.h"

enum {
    HORIZON = 430,
    HOLSTER_FRAMES = 24
};

static const vec2 contestant_feet = {680, STAGE_FLOOR};
static const vec2 contestant_grip = {640, STAGE_FLOOR - 62};

static void draw_cactus(canvas *pen, vec2 foot, float scale) {
    static const vec2 left_arm[] = {{0, -30}, {-20, -34}, {-22, -58}};
    static const vec2 right_arm[] = {{0, -44}, {19, -48}, {21, -70}};
    canvas_push(pen, foot, 0, (vec2){scale, scale});
    canvas_line(pen, (vec2){0, 0}, (vec2){0, -84}, 18, PLUM);
    canvas_polyline(pen, left_arm, TAS_COUNT(left_arm), 12, PLUM);
    canvas_polyline(pen, right_arm, TAS_COUNT(right_arm), 12, PLUM);
    canvas_pop(pen);
}

/* A painted sunset, lowered in for the finale. */
static void draw_sunset(const scene_view *view) {
    static const vec2 near_mesa[] = {{130, HORIZON}, {180, 350}, {262, 350}, {310, HORIZON}};
    static const vec2 far_mesa[] = {{540, HORIZON}, {585, 322}, {690, 322}, {770, HORIZON}};
    canvas *pen = view->canvas;
    float raised = 1 - ease_in_out(progress((float)view->show->clock, 0, 40));
    canvas_push(pen, (vec2){0, -STAGE_HEIGHT * raised}, 0, (vec2){1, 1});
    canvas_gradient(pen, (rect){0, 0, STAGE_WIDTH, 260}, NIGHT, VELVET);
    canvas_gradient(pen, (rect){0, 260, STAGE_WIDTH, HORIZON - 260}, VELVET, TANGERINE);
    canvas_glow(pen, (vec2){430, 380}, 230, color_fade(GOLD, 0.6F));
    canvas_circle(pen, (vec2){430, 380}, 96, GOLD);
    canvas_polygon(pen, near_mesa, TAS_COUNT(near_mesa), color_mix(VELVET, PLUM, 0.4F));
    canvas_polygon(pen, far_mesa, TAS_COUNT(far_mesa), color_mix(VELVET, PLUM, 0.4F));
    canvas_gradient(pen, (rect){0, HORIZON, STAGE_WIDTH, 90}, WOOD, color_mix(WOOD, INK, 0.6F));
    draw_cactus(pen, (vec2){545, HORIZON + 6}, 0.9F);
    draw_cactus(pen, (vec2){330, HORIZON + 2}, 0.5F);
    canvas_pop(pen);
}

static void draw_tumbleweed(const scene_view *view) {
    float age = (float)view->show->clock - 120;
    vec2 at = {-40 + 2.6F * age, 448 - 26 * fabsf(sinf(age * 0.06F))};
    for (int twig = 0; twig < 9; twig++) {
        float turn = age * 0.1F + (float)twig * 2.1F;
        canvas_arc(view->canvas, vec2_along(at, (vec2){cosf(turn), sinf(turn)}, 6),
                   7 + 9 * scatter(twig, 1), turn, turn + 4, 2, color_mix(WOOD, INK, 0.6F));
    }
}

static float frames_decided(const duel_state *duel, const scene_view *view) {
    return duel->outcome == DUEL_UNDECIDED ? -1
                                           : (float)view->show->clock - (float)duel->decided_at;
}

/* The host fires at once if he is first, and otherwise takes his time. */
static float frames_since_host_fired(const duel_state *duel, const scene_view *view) {
    if (duel->outcome == DUEL_UNDECIDED || duel->outcome == DUEL_HIT) {
        return -1;
    }
    return frames_decided(duel, view) - (duel->outcome == DUEL_TOO_SLOW ? 0.0F : HOLSTER_FRAMES);
}

static void draw(const void *self, const scene_view *view) {
    const duel_state *duel = self;
    float struck = frames_since_host_fired(duel, view);
    float entered = ease_in_out(progress((float)view->show->clock, 20, 70));
    contestant_mood mood = duel->outcome == DUEL_HIT && frames_decided(duel, view) >= HOLSTER_FRAMES
                               ? CONTESTANT_HAPPY
                               : CONTESTANT_DETERMINED;
    draw_sunset(view);
    draw_tumbleweed(view);
    canvas_push(view->canvas, (vec2){contestant_feet.x + 220 * (1 - entered), contestant_feet.y},
                0.5F * ease_pop(progress(struck, 0, 20)), (vec2){1, 1});
    draw_contestant(view, (vec2){0, 0}, 1.1F, struck >= 0 ? CONTESTANT_UPSET : mood);
    canvas_pop(view->canvas);
}

static float kick_after(float age) {
    return age < 0 ? 0 : 1 - progress(age, 0, 12);
}

static vec2 spare_hand(const host_state *host) {
    return (vec2){host->x + 112, host->y + 116};
}

/* His spare hand, still in plasters, holds the gun. */
static void draw_host_gun(canvas *pen, const host_state *host, float drawn, float kick) {
    vec2 grip = spare_hand(host);
    const vec2 arm[] = {{host->x + 44, host->y + 140}, {host->x + 82, host->y + 146}, grip};
    canvas_polyline(pen, arm, TAS_COUNT(arm), 21, INK);
    canvas_polyline(pen, arm, TAS_COUNT(arm), 15, TANGERINE);
    draw_popgun(pen, (vec2){grip.x + 4, grip.y - 8}, -1.3F * (1 - drawn), 1.2F, kick);
    canvas_circle(pen, grip, 15, INK);
    canvas_circle(pen, grip, 12, WHITE);
    canvas_line(pen, (vec2){grip.x - 6, grip.y - 5}, (vec2){grip.x + 6, grip.y + 5}, 5, PINK);
    canvas_line(pen, (vec2){grip.x - 6, grip.y + 5}, (vec2){grip.x + 6, grip.y - 5}, 5, PINK);
}

static void draw_guns(const duel_state *duel, const scene_view *view) {
    canvas *pen = view->canvas;
    const show_state *show = view->show;
    vec2 host_grip = spare_hand(&show->host);
    vec2 shot = {duel->shot_x, duel->shot_y};
    float his_age = frames_since_host_fired(duel, view);
    float own_age = duel->outcome == DUEL_TOO_SLOW ? -1 : frames_decided(duel, view);
    float drawn = progress((float)show->clock - (float)duel->signal, 0, DUEL_DRAW_FRAMES);
    if (duel->outcome != DUEL_HIT) {
        drawn = duel->outcome == DUEL_UNDECIDED ? drawn : 1;
        draw_host_gun(pen, &show->host, drawn, kick_after(his_age));
    }
    if (show->clock >= 70 && his_age < 0 && own_age < HOLSTER_FRAMES) {
        vec2 aim = view->player->hovering ? view->player->pointer : host_eye(&show->host);
        aim = vec2_towards(contestant_grip, own_age >= 0 ? shot : aim);
        draw_popgun(pen, contestant_grip, atan2f(aim.y, aim.x), 1, kick_after(own_age));
    }
    draw_shot(pen, contestant_grip, shot, own_age);
    draw_shot(pen, host_grip, (vec2){contestant_feet.x - 10, STAGE_FLOOR - 112}, his_age);
    if (duel->outcome == DUEL_TOO_SOON) {
        draw_exclamation(pen, shot, own_age / 50, SKY, "BLOCKED");
    } else if (duel->outcome == DUEL_HIT) {
        draw_burst(pen, shot, 170, own_age / 45, WHITE);
        draw_exclamation(pen, (vec2){570, 260}, own_age / 70, GOLD, "BULLSEYE!");
    }
}

static void draw_call(const duel_state *duel, const scene_view *view) {
    const vec2 center = {570, 230};
    float since_signal = (float)view->show->clock - (float)duel->signal;
    if (since_signal <= 0) {
        bool loaded = view->show->clock > DUEL_LOADED;
        draw_label(view->canvas, center, 36, CREAM, loaded ? "Wait for it…" : "One shot each");
        return;
    }
    float scale = 0.7F + 0.3F * ease_pop(progress(since_signal, 0, 8));
    canvas_rect(view->canvas, (rect){0, 0, STAGE_WIDTH, STAGE_HEIGHT}, 0,
                color_fade(WHITE, 0.4F * (1 - progress(since_signal, 0, 10))));
    canvas_push(view->canvas, center, -0.08F, (vec2){scale, scale});
    draw_label(view->canvas, (vec2){0, 0}, 72, WHITE, "DRAW!");
    canvas_line(view->canvas, (vec2){-110, 48}, (vec2){110, 48}, 14, INK);
    canvas_line(view->canvas, (vec2){-110, 48},
                (vec2){110 - 220 * progress(since_signal, 0, DUEL_DRAW_FRAMES), 48}, 8, GOLD);
    canvas_pop(view->canvas);
}

static void draw_front(const void *self, const scene_view *view) {
    const duel_state *duel = self;
    const show_state *show = view->show;
    if (show->clock <= duel->signal || duel->outcome == DUEL_TOO_SOON) {
        draw_shield(view, host_eye(&show->host), 88, kick_after(frames_decided(duel, view)));
    }
    draw_guns(duel, view);
    if (duel->outcome == DUEL_UNDECIDED) {
        draw_call(duel, view);
    } else if (show->phase == PHASE_FAILED && show->phase_clock > 60) {
        draw_label(view->canvas, (vec2){570, 215}, 44, WHITE, "OFF THE AIR");
        draw_label(view->canvas, (vec2){570, 256}, 18, CREAM, "Rewind for a rematch");
    }
    draw_crosshair(view);
}

static void draw_overlay(const void *self, const scene_view *view, rect piano_roll,
                         rect playhead_row) {
    (void)playhead_row;
    if (view->director && duel_director.locks_timeline(self, view->show, view->director)) {
        draw_tape(view->canvas, piano_roll, 1, "OUT OF ORDER");
    }
}

const scene_art duel_art = {.draw = draw, .draw_front = draw_front, .draw_overlay = draw_overlay};
