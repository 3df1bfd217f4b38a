/* The score, the map, the gaits and the cards. */
#include "draw.h"

#define SLATE 0x3A4A6BFFU
#define MIST 0xB5C3DEFFU

enum {
    MAP_REACH = 7, /* in chunks */
    PRIZE_TICKS = 170
};

static text_style lettering(float size, color ink, text_face face, text_align align) {
    return (text_style){size, ink, face, align, 0, 0};
}

static void draw_score(canvas *canvas, const trek *now) {
    canvas_rect(canvas, (rect){14, 12, 214, 96}, 14, INK);
    canvas_textf(canvas, (vec2){28, 36}, lettering(28, CREAM, FACE_BOLD, ALIGN_LEFT), "%u",
                 (unsigned)now->score);
    for (int bar = 0; bar < FULL_POWER; bar++) {
        color lit = now->power == 1 ? DANGER : CHARGE;
        canvas_rect(canvas, (rect){143 + (float)bar * 16, 28, 13, 17}, 2,
                    bar < now->power ? lit : SLATE);
    }
    canvas_rect_outline(canvas, (rect){138, 23, 71, 27}, 6, 2, CREAM);
    canvas_rect(canvas, (rect){210, 31, 4, 11}, 2, CREAM);
    float share = progress(now->score, 0, CROWN_POINTS);
    canvas_rect(canvas, (rect){28, 63, 186, 8}, 4, SLATE);
    canvas_rect(canvas, (rect){28, 63, 8 + 178 * share, 8}, 4, GOLD);
    canvas_textf(canvas, (vec2){28, 88}, lettering(13, GOLD, FACE_REGULAR, ALIGN_LEFT),
                 share < 1 ? "Crown at %d" : "Crowned!", CROWN_POINTS);
    canvas_textf(canvas, (vec2){214, 88}, lettering(13, MIST, FACE_REGULAR, ALIGN_RIGHT), "Best %u",
                 (unsigned)now->best);
}

/* The chunks that exist: it is here that the world is seen to shrink. */
static void draw_map(canvas *canvas, const chunkgrid *self) {
    spot here = grid_chunk_of(self->trek.at);
    canvas_rect(canvas, (rect){664, 12, 122, 140}, 14, INK);
    for (size_t i = 0; i < self->world.count; i++) {
        spot place = self->world.chunks[i].place;
        int64_t x = (int64_t)place.x - here.x, y = (int64_t)place.y - here.y;
        if (x >= -MAP_REACH && x <= MAP_REACH && y >= -MAP_REACH && y <= MAP_REACH) {
            canvas_rect(canvas, (rect){722 + (float)x * 7, 70 + (float)y * 7, 6, 6}, 1,
                        chunkgrid_land_color(place));
        }
    }
    canvas_circle(canvas, (vec2){725, 73}, 4.5f, INK);
    canvas_circle(canvas, (vec2){725, 73}, 3, 0xFF9A2EFF);
    canvas_textf(canvas, (vec2){725, 138}, lettering(13, MIST, FACE_REGULAR, ALIGN_CENTER),
                 "%u chunks", (unsigned)self->world.count);
}

static void draw_gait(canvas *canvas, const trek *now, int index) {
    const gait *shown = &chunkgrid_gaits[index];
    bool unlocked = index < chunkgrid_gait_count(now->score), chosen = index == now->gait;
    color ink = chosen ? INK : unlocked ? CREAM : 0x8494B5FF;
    float left = (float)(GAIT_BAR_LEFT + index * GAIT_BUTTON_PITCH), y = GAIT_BAR_TOP + 34;
    canvas_rect(canvas, (rect){left, y - 25, GAIT_BUTTON_PITCH - 6, 50}, 11,
                chosen     ? GOLD
                : unlocked ? SLATE
                           : 0x2A3856FF);
    canvas_circle(canvas, (vec2){left + 24, y}, 2, ink);
    for (int i = 0; i < ARROW_COUNT; i++) {
        rect dot = {left + 21 + (float)shown->moves[i].x * 7, y - 3 + (float)shown->moves[i].y * 7,
                    6, 6};
        canvas_rect(canvas, dot, 1.5f, ink);
    }
    canvas_text(canvas, (vec2){left + 47, y - 9}, lettering(13, ink, FACE_BOLD, ALIGN_LEFT),
                shown->name);
    canvas_textf(canvas, (vec2){left + 47, y + 10}, lettering(12, ink, FACE_REGULAR, ALIGN_LEFT),
                 unlocked ? "key %u" : "at %u",
                 unlocked ? (unsigned)index + 1 : (unsigned)shown->points);
}

static void draw_bar(canvas *canvas, const trek *now) {
    canvas_rect(canvas, (rect){0, GAIT_BAR_TOP, 800, 600 - GAIT_BAR_TOP}, 0, INK);
    for (int i = 0; i < GAIT_COUNT; i++) {
        draw_gait(canvas, now, i);
    }
    canvas_text(canvas, (vec2){662, 556}, lettering(13, CREAM, FACE_REGULAR, ALIGN_LEFT),
                "Arrows or click: hop");
    canvas_text(canvas, (vec2){662, 577}, lettering(13, GOLD, FACE_BOLD, ALIGN_LEFT),
                "Z: undo a turn");
}

static void draw_prize(canvas *canvas, const trek *now) {
    uint32_t age = now->clock - now->prize_at;
    if (now->prize == 0 || age >= PRIZE_TICKS) {
        return;
    }
    float y = -40 + 78 * (eased(progress(age, 0, 16)) - progress(age, PRIZE_TICKS - 12, 12));
    text_style style = lettering(18, INK, FACE_BOLD, ALIGN_CENTER);
    canvas_rect(canvas, (rect){263, y - 25, 366, 50}, 25, INK);
    canvas_rect(canvas, (rect){266, y - 22, 360, 44}, 22, GOLD);
    if (now->prize == GAIT_COUNT) {
        canvas_text(canvas, (vec2){446, y}, style, "The crown is yours! Stomp on");
    } else {
        canvas_textf(canvas, (vec2){446, y}, style, "New gait: %s. Press %d",
                     chunkgrid_gaits[now->prize].name, now->prize + 1);
    }
}

static void draw_title(canvas *canvas, const trek *now, const game_view *view) {
    text_style words = {16, CREAM, FACE_REGULAR, ALIGN_CENTER, 440, 0};
    canvas_rect(canvas, (rect){150, 80, 500, 400}, 28, INK);
    canvas_text(canvas, (vec2){400, 140}, lettering(60, GOLD, FACE_BOLD, ALIGN_CENTER),
                "Chunkgrid");
    canvas_rect(canvas, (rect){176, 192, 448, 80}, 16, chunkgrid_land_color((spot){0, 0}));
    chunkgrid_draw_stomper(canvas, (vec2){216, 256}, chunkgrid_bounce(now->clock / 11), now);
    for (uint32_t kind = THING_BATTERY; kind < THING_COUNT; kind++) {
        vec2 feet = {270 + (float)(kind - THING_BATTERY) * 53, 256};
        chunkgrid_draw_thing(canvas, (thing)kind, feet, chunkgrid_bounce(now->clock / 11 + kind),
                             true);
    }
    canvas_textf(canvas, (vec2){400, 302}, words,
                 "You have power for four hops. A stomp or a battery refills it. Enemies hop "
                 "when you do, so keep off the red stones. Point at an enemy to see how it moves.\n"
                 "Score %d for the crown. Z takes back any mistake.",
                 CROWN_POINTS);
    color prompt = color_fade(GOLD, 0.8f + 0.2f * tas_sin((float)view->seconds * 5));
    canvas_text(canvas, (vec2){400, 438}, lettering(21, prompt, FACE_BOLD, ALIGN_CENTER),
                "Press Space or click to start");
}

/* It sits low, to leave the mistake in sight. */
static void draw_loss(canvas *canvas, const trek *now) {
    float size = eased(progress(now->clock - now->turned_at, MOURNING_TICKS - 8, 14));
    if (size <= 0) {
        return;
    }
    canvas_push(canvas, (vec2){400, 455}, 0, (vec2){size, size});
    canvas_rect(canvas, (rect){-190, -62, 380, 124}, 22, INK);
    canvas_text(canvas, (vec2){0, -30}, lettering(32, 0xFF7A88FF, FACE_BOLD, ALIGN_CENTER),
                now->phase == TREK_FLAT ? "Out of power" : "Squashed!");
    canvas_textf(canvas, (vec2){0, 6}, lettering(16, CREAM, FACE_REGULAR, ALIGN_CENTER),
                 "%u points in %u hops", (unsigned)now->score, (unsigned)now->turns);
    canvas_text(canvas, (vec2){0, 36}, lettering(16, GOLD, FACE_BOLD, ALIGN_CENTER),
                "Z: take it back     Space: a new world");
    canvas_pop(canvas);
}

void chunkgrid_draw(const void *self, canvas *canvas, const game_view *view) {
    const trek *now = &((const chunkgrid *)self)->trek;
    chunkgrid_draw_world(canvas, self, view);
    draw_bar(canvas, now);
    if (now->phase == TREK_TITLE) {
        draw_title(canvas, now, view);
        return;
    }
    draw_score(canvas, now);
    draw_map(canvas, self);
    draw_prize(canvas, now);
    if (now->phase != TREK_PLAYING) {
        draw_loss(canvas, now);
    }
}
