#include "picture.h"

#include "production.h"
#include "theatre.h"

#include <math.h>
#include <stdio.h>

static const scene_art *const arts[SCENE_COUNT] = {
    [SCENE_TITLE] = &title_art,         [SCENE_WELCOME] = &intermission_art,
    [SCENE_CHOICE] = &choice_art,       [SCENE_AFTER_CHOICE] = &intermission_art,
    [SCENE_HOOP] = &hoop_art,           [SCENE_AFTER_HOOP] = &intermission_art,
    [SCENE_TYPING] = &typing_art,       [SCENE_AFTER_TYPING] = &intermission_art,
    [SCENE_SLOTS] = &slots_art,         [SCENE_AFTER_SLOTS] = &intermission_art,
    [SCENE_MEGASLOTS] = &megaslots_art, [SCENE_AFTER_MEGASLOTS] = &intermission_art,
    [SCENE_DUCK] = &duck_art,           [SCENE_AFTER_DUCK] = &intermission_art,
    [SCENE_BOSS] = &boss_art,           [SCENE_DUEL] = &duel_art,
    [SCENE_PRIZES] = &prizes_art,
};

static const rect whole_stage = {0, 0, STAGE_WIDTH, STAGE_HEIGHT};

static scene_view view_of(const production *all, canvas *canvas, const game_view *player) {
    const show_state *show = &all->show.state;
    return (scene_view){canvas, show, player, all->director_memories[show->scene],
                        (float)player->frame / FRAMES_PER_SECOND};
}

static float curtain_closure(const show_state *show) {
    float clock = (float)show->phase_clock;
    if (show->phase == PHASE_OPENING) {
        return 1 - progress(clock, 0, CURTAIN_FRAMES);
    }
    bool closing = show->phase == PHASE_WON && show_curtain_follows(show);
    return closing ? progress(clock, WIN_FRAMES - CURTAIN_FRAMES, WIN_FRAMES) : 0;
}

static void draw_title(const scene_view *view) {
    int scene = view->show->scene;
    const char *title = running_order[scene]->title;
    char numbered[64];
    if (title && scene <= SCENE_DUCK) {
        /* Rounds and intermissions take turns. */
        snprintf(numbered, sizeof numbered, "Round %d: %s", 1 + (scene - SCENE_CHOICE) / 2, title);
        title = numbered;
    }
    draw_sign(view, title ? title : "Second Guess!");
}

static void draw_host_bubble(const production *all, const scene_view *view) {
    const host_state *host = &view->show->host;
    /* Paused, nobody should be left with half a sentence. */
    bool held = view->player->paused || all->errand.wait > 0 || all->rewind_glow > 0;
    int32_t age = held ? WIN_FRAMES : host->line_clock;
    if (host->line[0]) {
        draw_bubble(view->canvas, (rect){176, 64, 580, 68},
                    (vec2){host->x, host->y - 50 * host->scale}, CREAM, host->line, age);
    }
}

static void draw_live_reaction(const production *all, const scene_view *view) {
    canvas *canvas = view->canvas;
    rect box = live_reaction;
    bool pointed_at = view->player->hovering && area_holds(box, view->player->pointer);
    const char *hint = production_hint(all, pointed_at);
    contestant_mood mood = contestant_mood_now(view->show);
    vec2 face = {box.x + box.width / 2, box.y + 42};

    canvas_rect(canvas, box, 10, pointed_at ? MINT : TEAL);
    canvas_glow(canvas, face, 44, color_fade(WHITE, 0.5F));
    draw_contestant_head(view, face, 0.9F,
                         hint && mood == CONTESTANT_CALM ? CONTESTANT_THINKING : mood);
    canvas_rect(canvas, (rect){box.x, box.y + 71, box.width, 21}, 8, INK);
    canvas_rect_outline(canvas, box, 10, 3, pointed_at ? WHITE : GOLD);
    draw_label(canvas, (vec2){face.x, box.y + 81}, 11, CREAM, "LIVE REACTION");
    canvas_circle(canvas, (vec2){box.x + 13, box.y + 13}, 5,
                  fmod(view->player->seconds, 1) < 0.6 ? CHERRY : VELVET);
    canvas_circle(canvas, (vec2){box.x + box.width - 4, box.y + 4}, 12, GOLD);
    canvas_text(canvas, (vec2){box.x + box.width - 4, box.y + 4},
                (text_style){17, INK, FACE_BOLD, ALIGN_CENTER, 0, 0}, "?");
    if (hint) {
        draw_bubble(canvas, (rect){60, 530, 570, 58}, (vec2){face.x, 556},
                    color_mix(MINT, WHITE, 0.7F), hint, WIN_FRAMES);
    }
}

static void draw_notice(canvas *canvas, const char *text, color fill) {
    text_style style = {16, INK, FACE_BOLD, ALIGN_CENTER, 0, 0};
    float width = canvas_text_size(canvas, style, text).x + 32;
    rect pill = {400 - width / 2, 493, width, 28};
    canvas_rect(canvas, pill, 14, fill);
    canvas_rect_outline(canvas, pill, 14, 2.5F, INK);
    canvas_text(canvas, area_center(pill), style, text);
}

static void draw_bot(canvas *canvas, const bot_errand *errand) {
    if (errand->caption) {
        draw_notice(canvas, errand->caption, SKY);
    }
    if (errand->pointer_ticks > 0) {
        static const vec2 arrow[] = {{0, 0}, {17, 17}, {7.5F, 17.5F}, {0, 24}, {0, 0}};
        float left = (float)errand->pointer_ticks / BOT_POINTER_TICKS;
        canvas_arc(canvas, errand->pointer, 26 - 20 * left, 0, 2 * PI, 3, color_fade(WHITE, left));
        canvas_push(canvas, errand->pointer, 0, (vec2){1, 1});
        canvas_polygon(canvas, arrow, TAS_COUNT(arrow) - 1, WHITE);
        canvas_polyline(canvas, arrow, TAS_COUNT(arrow), 2, INK);
        canvas_pop(canvas);
    }
}

static void draw_rewinding_tape(const scene_view *view, float strength) {
    canvas *canvas = view->canvas;
    canvas_rect(canvas, whole_stage, 0, color_fade(SKY, 0.12F * strength));
    for (int streak = 0; streak < 9; streak++) {
        float y = fmodf(600 * scatter(streak, 10) + view->time * 170, STAGE_HEIGHT);
        canvas_rect(canvas, (rect){0, y, STAGE_WIDTH, streak % 3 ? 2.0F : 12.0F}, 0,
                    color_fade(WHITE, 0.13F * strength));
    }
    for (int arrow = 0; arrow < 2; arrow++) {
        float x = 58 + 30 * (float)arrow;
        canvas_polygon(canvas, (vec2[]){{x, 98}, {x + 30, 78}, {x + 30, 118}}, 3,
                       color_fade(WHITE, strength));
    }
}

void picture_draw(const void *self, canvas *canvas, const game_view *player) {
    const production *all = self;
    const show_state *show = &all->show.state;
    const scene_art *art = arts[show->scene];
    const void *block = all->show.blocks[show->scene];
    scene_view view = view_of(all, canvas, player);

    canvas_push_clip(canvas, whole_stage);
    draw_backdrop(&view);
    art->draw(block, &view);
    draw_host(&view, &show->host);
    draw_host_bubble(all, &view);
    if (art->draw_front) {
        art->draw_front(block, &view);
    }
    if (show->cheering) {
        draw_confetti(&view, show->phase_clock);
    }
    draw_curtains(&view, curtain_closure(show));
    draw_title(&view);
    draw_audience(&view);
    if (all->rewind_glow > 0) {
        draw_rewinding_tape(&view, (float)all->rewind_glow / REWIND_GLOW_TICKS);
    }
    draw_live_reaction(all, &view);
    if (production_result(all) == GAME_LOST && !production_locks_timeline(all)) {
        draw_notice(canvas, "This timeline ends here. Hold Backspace to rewind", GOLD);
    } else if (player->paused && curtain_closure(show) > 0) {
        draw_notice(canvas, "Paused between scenes. Press P to go on", GOLD);
    } else if (player->paused && production_locks_timeline(all)) {
        draw_notice(canvas, "Paused. Press P to go on", GOLD);
    } else {
        draw_bot(canvas, &all->errand);
    }
    canvas_pop(canvas);
}

void picture_draw_overlay(const void *self, canvas *canvas, const game_view *player,
                          rect piano_roll, rect playhead_row) {
    const production *all = self;
    scene_view view = view_of(all, canvas, player);
    const scene_art *art = arts[view.show->scene];
    if (art->draw_overlay) {
        art->draw_overlay(all->show.blocks[view.show->scene], &view, piano_roll, playhead_row);
    }
}
