#include "boss.h"
#include "glove_art.h"
#include "shooting_art.h"
#include "vector.h"

static const rect arena = {ARENA_LEFT, ARENA_TOP, ARENA_RIGHT - ARENA_LEFT,
                           ARENA_BOTTOM - ARENA_TOP};

static float angle_of(vec2 direction) {
    return atan2f(direction.y, direction.x);
}

static void push_shake(const boss_state *boss, const scene_view *view) {
    float size = fminf(boss->shake, 20);
    vec2 offset = {size * (scatter(view->show->clock, 1) - 0.5F),
                   size * (scatter(view->show->clock, 2) - 0.5F)};
    canvas_push(view->canvas, offset, 0, (vec2){1, 1});
}

/* A great clock that runs backwards. */
static void draw_dial(const scene_view *view) {
    canvas *pen = view->canvas;
    vec2 center = area_center(arena);
    color faint = color_mix(NIGHT, VIOLET, 0.22F);
    canvas_glow(pen, center, 280, color_fade(VELVET, 0.35F));
    canvas_arc(pen, center, 138, 0, 2 * PI, 5, faint);
    for (int hour = 0; hour < 12; hour++) {
        vec2 out = {cosf((float)hour * PI / 6), sinf((float)hour * PI / 6)};
        canvas_line(pen, vec2_along(center, out, hour % 3 ? 114 : 102),
                    vec2_along(center, out, 124), 5, faint);
    }
    for (int hand = 1; hand <= 2; hand++) {
        float turn = -view->time * (hand == 1 ? 0.1F : 0.7F);
        canvas_line(pen, center,
                    vec2_along(center, (vec2){cosf(turn), sinf(turn)}, 30 + 32 * (float)hand),
                    11 - 3 * (float)hand, faint);
    }
    for (int mote = 0; mote < 30; mote++) {
        float rise = fmodf(scatter(mote, 3) + view->time * 0.05F * (1 + scatter(mote, 4)), 1);
        vec2 at = {arena.x + arena.width * scatter(mote, 5), ARENA_BOTTOM - arena.height * rise};
        canvas_circle(pen, at, 1 + scatter(mote, 6), color_fade(PINK, 0.4F * sinf(PI * rise)));
    }
}

static void draw_tell(canvas *pen, const spike_state *spike) {
    if (spike->frames_left >= SPIKE_LOCKED_FRAMES) {
        for (int dot = 2; dot < 36; dot++) {
            canvas_circle(pen, vec2_along(spike->position, spike->heading, 18 * (float)dot), 2,
                          color_fade(GOLD, 0.55F));
        }
        return;
    }
    float charge = 1 - (float)spike->frames_left / SPIKE_LOCKED_FRAMES;
    vec2 end = vec2_along(spike->position, spike->heading, 660);
    canvas_line(pen, spike->position, end, 2 * SPIKE_RADIUS,
                color_fade(CHERRY, 0.18F + 0.25F * charge));
    canvas_line(pen, spike->position, end, 3, CHERRY);
}

static void draw_spike_face(canvas *pen, const spike_state *spike) {
    for (int side = -1; side <= 1; side += 2) {
        vec2 eye = {5.5F * (float)side, -1};
        if (spike->phase == SPIKE_STUCK) {
            canvas_line(pen, (vec2){eye.x - 2, -3}, (vec2){eye.x + 2, 1}, 2, INK);
            canvas_line(pen, (vec2){eye.x - 2, 1}, (vec2){eye.x + 2, -3}, 2, INK);
            continue;
        }
        canvas_circle(pen, eye, 4.4F, WHITE);
        canvas_circle(pen, vec2_along(eye, spike->heading, 2), 2.2F, INK);
        canvas_line(pen, (vec2){1.5F * (float)side, -4}, (vec2){10 * (float)side, -8}, 2.5F, INK);
    }
    canvas_arc(pen, (vec2){0, 11}, 5, PI + 0.7F, 2 * PI - 0.7F, 2, INK);
}

static void draw_spike(const boss_state *boss, const spike_state *spike, const scene_view *view) {
    static const vec2 thorn[] = {{10, -6}, {SPIKE_RADIUS + 8, 0}, {10, 6}};
    canvas *pen = view->canvas;
    float left = (float)spike->frames_left;
    vec2 at = spike->position;
    float scale = 1;
    float heat = 0;
    float spin = 0;
    if (spike->phase == SPIKE_ARRIVING) {
        scale = 0.05F + 0.95F * ease_pop(1 - left / SPIKE_ARRIVAL_FRAMES);
        canvas_arc(pen, at, SPIKE_RADIUS + left, 0, 2 * PI, 3, color_fade(PINK, 0.6F));
    } else if (spike->phase == SPIKE_WINDING_UP) {
        heat = 1 - left / (float)boss_wind_up_frames(boss);
        spin = 14 * heat * heat;
        at = vec2_along(at, spike->heading, -9 * heat * heat + heat * sinf(2.2F * left));
    } else if (spike->phase == SPIKE_DASHING) {
        heat = 1;
        spin = view->time * 30;
        for (int ghost = 1; ghost <= 4; ghost++) {
            canvas_circle(pen, vec2_along(at, spike->heading, -13 * (float)ghost),
                          SPIKE_RADIUS - 2.5F * (float)ghost, color_fade(TANGERINE, 0.3F));
        }
    }
    color fill = color_mix(STEEL, CHERRY, heat);
    canvas_glow(pen, at, 44, color_fade(CHERRY, 0.5F * heat));
    canvas_push(pen, at, 0, (vec2){scale, scale});
    for (int index = 0; index < 8; index++) {
        canvas_push(pen, (vec2){0, 0}, spin + (float)index * PI / 4, (vec2){1, 1});
        canvas_polygon(pen, thorn, TAS_COUNT(thorn), color_mix(fill, WHITE, 0.5F));
        canvas_pop(pen);
    }
    canvas_circle(pen, (vec2){0, 0}, SPIKE_RADIUS - 2, fill);
    draw_spike_face(pen, spike);
    canvas_pop(pen);
}

static void draw_floating_contestant(const boss_state *boss, const scene_view *view) {
    canvas *pen = view->canvas;
    const show_state *show = view->show;
    vec2 at = boss->contestant.position;
    vec2 aim = boss->aim;
    if (show->phase == PHASE_FAILED) {
        float age = (float)show->phase_clock;
        at.y = fminf(at.y - 4 * age + 0.2F * age * age, ARENA_BOTTOM - 20);
        canvas_push(pen, at, 0.2F * fminf(age, 36), (vec2){1, 1});
        draw_contestant_head(view, (vec2){0, 0}, 0.62F, CONTESTANT_UPSET);
        canvas_pop(pen);
        return;
    }
    if (view->player->hovering && view->player->recording && boss->reload == 0) {
        aim = vec2_towards(at, view->player->pointer);
    }
    float kick = (float)boss->reload / 8;
    vec2 radii = {CONTESTANT_RADIUS + 5 + 3 * kick, CONTESTANT_RADIUS + 5 - 3 * kick};
    canvas_glow(pen, at, 60, color_fade(MINT, 0.3F));
    canvas_ellipse(pen, at, radii, color_fade(MINT, 0.3F));
    draw_contestant_head(view, at, 0.62F,
                         show->phase == PHASE_WON ? CONTESTANT_HAPPY : CONTESTANT_DETERMINED);
    canvas_arc(pen, at, CONTESTANT_RADIUS + 5, 0, 2 * PI, 2, MINT);
    canvas_arc(pen, at, CONTESTANT_RADIUS + 1, PI + 0.5F, PI + 1.1F, 2.5F, WHITE);
    draw_popgun(pen, vec2_along(at, aim, CONTESTANT_RADIUS + 2), angle_of(aim), 0.6F, kick);
}

static void draw_scoreboard(const boss_state *boss, canvas *pen) {
    text_style style = {.size = 14, .color = CREAM, .face = FACE_BOLD};
    canvas_textf(pen, (vec2){ARENA_LEFT + 16, ARENA_TOP + 20}, style, "TAKE %d", boss->rewinds + 1);
    style.align = ALIGN_RIGHT;
    canvas_text(pen, (vec2){ARENA_LEFT + 210, ARENA_TOP + 20}, style, "HIS GRIP");
    for (int pip = 0; pip < HAND_WOUNDS; pip++) {
        canvas_rect(pen, (rect){ARENA_LEFT + 220 + 23 * (float)pip, ARENA_TOP + 14, 20, 12}, 4,
                    pip < HAND_WOUNDS - boss->wounds ? CHERRY : PLUM);
    }
}

static void draw(const void *self, const scene_view *view) {
    const boss_state *boss = self;
    canvas *pen = view->canvas;
    /* After the win, the arena is hoisted out of the duel's way. */
    float won_for = view->show->phase == PHASE_WON ? (float)view->show->phase_clock : 0;
    float hoisted = ease_in_out(progress(won_for, WIN_FRAMES - 40, WIN_FRAMES));
    canvas_rect(pen, (rect){0, 0, STAGE_WIDTH, STAGE_HEIGHT}, 0,
                color_fade(INK, 0.45F * (1 - hoisted)));
    canvas_push(pen, (vec2){0, -STAGE_HEIGHT * hoisted}, 0, (vec2){1, 1});
    push_shake(boss, view);
    draw_marquee(view, arena, INK);
    canvas_push_clip(pen, arena);
    draw_dial(view);
    draw_scoreboard(boss, pen);
    for (int index = 0; index < MOST_SPIKES; index++) {
        if (boss->spikes[index].phase == SPIKE_WINDING_UP && view->show->phase == PHASE_PLAYING) {
            draw_tell(pen, &boss->spikes[index]);
        }
    }
    for (int index = 0; index < MOST_SPIKES; index++) {
        if (boss->spikes[index].phase != SPIKE_AWAY) {
            draw_spike(boss, &boss->spikes[index], view);
        }
    }
    canvas_pop(pen);
    draw_floating_contestant(boss, view);
    canvas_pop(pen);
    canvas_pop(pen);
}

/* From 1 as the latest spark of a kind is struck, down to 0. */
static float afterglow(const boss_state *boss, spark_kind kind) {
    float most = 0;
    for (int index = 0; index < MOST_SPARKS; index++) {
        if (boss->sparks[index].kind == kind) {
            most = fmaxf(most, (float)boss->sparks[index].frames_left / SPARK_FRAMES);
        }
    }
    return most * most;
}

static void draw_spark(canvas *pen, const spark_state *spark) {
    float share = 1 - (float)spark->frames_left / SPARK_FRAMES;
    vec2 at = spark->position;
    if (spark->kind == SPARK_BLOCKED) {
        draw_burst(pen, at, 40, share, SKY);
        draw_exclamation(pen, (vec2){at.x + 50, at.y}, share, SKY, "BLOCKED");
    } else if (spark->kind == SPARK_HAND) {
        draw_burst(pen, at, 90, share, GOLD);
        draw_exclamation(pen, (vec2){at.x - 80, at.y}, share, GOLD, "OW!");
    } else if (spark->kind == SPARK_DEATH) {
        canvas_arc(pen, at, 26 + 70 * share, 0, 2 * PI, 8 * (1 - share), MINT);
        draw_burst(pen, at, 120, share, MINT);
        draw_exclamation(pen, at, share, WHITE, "POP!");
    } else {
        draw_burst(pen, at, spark->kind == SPARK_SPIKE ? 60 : 34, share,
                   spark->kind == SPARK_SPIKE ? CHERRY : CREAM);
    }
}

static glove_pose hand_pose(const boss_state *boss, const scene_view *view) {
    const show_state *show = view->show;
    glove_pose pose = {.palm = boss->hand,
                       .shoulder = {STAGE_WIDTH + 220, -300},
                       .angle = -0.25F + 0.1F * sinf(view->time * 2),
                       .flash = afterglow(boss, SPARK_HAND),
                       .plasters = boss->wounds};
    pose.curl = boss_hand_flinches(boss) ? progress((float)boss->hand_away, 0, 10) : 0;
    pose.palm.y -= 700 * (1 - ease_pop(progress((float)show->clock, BOSS_GRABS - 14, 75)));
    if (show->phase == PHASE_WON) {
        float age = (float)show->phase_clock;
        float flight = progress(age, 70, 120);
        pose.palm.x += 6 * sinf(age * 1.7F) + 200 * flight;
        pose.palm.y -= 900 * flight * flight;
        pose.angle += 0.3F * sinf(age * 0.6F);
    }
    return pose;
}

static bool holds_timeline(const scene_view *view) {
    const timeline_grip *grip = view->director;
    return grip && grip->has_looked && !grip->let_go;
}

static void draw_shots(const boss_state *boss, canvas *pen) {
    for (int index = 0; index < MOST_CORKS; index++) {
        const body *cork = &boss->corks[index].body;
        if (boss->corks[index].flying) {
            canvas_line(pen, vec2_along(cork->position, cork->velocity, -2), cork->position, 6,
                        color_fade(CREAM, 0.3F));
            draw_cork(pen, cork->position, angle_of(cork->velocity), 1);
        }
    }
    for (int index = 0; index < MOST_SPARKS; index++) {
        if (boss->sparks[index].frames_left > 0) {
            draw_spark(pen, &boss->sparks[index]);
        }
    }
}

static void draw_front(const void *self, const scene_view *view) {
    const boss_state *boss = self;
    draw_shield(view, host_eye(&view->show->host), SHIELD_RADIUS, afterglow(boss, SPARK_BLOCKED));
    /* While the timeline is the person's, the hand and the corks keep off the piano roll. */
    if (!holds_timeline(view)) {
        glove_pose pose = hand_pose(boss, view);
        draw_glove(view->canvas, &pose, view->time);
        draw_shots(boss, view->canvas);
    }
    draw_crosshair(view);
}

static void draw_overlay(const void *self, const scene_view *view, rect piano_roll,
                         rect playhead_row) {
    const timeline_grip *grip = view->director;
    if (!holds_timeline(view)) {
        return;
    }
    glove_pose pose = hand_pose(self, view);
    draw_tape(view->canvas, piano_roll,
              progress((float)view->show->clock, BOSS_GRABS, BOSS_GRABS + 20), "HOST ONLY");
    if (grip->act == HAND_RESTING || grip->act == HAND_SIGNING) {
        draw_glove(view->canvas, &pose, view->time);
    } else {
        draw_rewinding_hand(view, grip, pose, piano_roll, playhead_row);
    }
    draw_shots(self, view->canvas);
}

const scene_art boss_art = {.draw = draw, .draw_front = draw_front, .draw_overlay = draw_overlay};
