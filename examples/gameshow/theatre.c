#include "theatre.h"

#include <math.h>

#define WIDTH ((float)STAGE_WIDTH)
#define BACK_WALL 436.0F
#define STAGE_LIP 512.0F
#define FRONT_ROW 0x150B28FFU

static void draw_rays(const scene_view *view) {
    const vec2 hub = {485, 330};
    for (int ray = 0; ray < 12; ray++) {
        float from = (float)ray * PI / 6 + view->time * 0.06F;
        float to = from + PI / 12;
        vec2 corners[] = {hub,
                          {hub.x + 640 * cosf(from), hub.y + 640 * sinf(from)},
                          {hub.x + 640 * cosf(to), hub.y + 640 * sinf(to)}};
        canvas_polygon(view->canvas, corners, 3, color_fade(VIOLET, 0.13F));
    }
    for (int star = 0; star < 22; star++) {
        vec2 at = {40 + 720 * scatter(star, 2), 60 + 340 * scatter(star, 3)};
        float twinkle = 0.5F + 0.5F * sinf(view->time * 2 + (float)star * 1.7F);
        draw_star(view->canvas, at, 3 + 3 * twinkle, (float)star,
                  color_fade(GOLD, 0.15F + 0.35F * twinkle));
    }
}

static void draw_floor(canvas *canvas) {
    canvas_gradient(canvas, (rect){0, BACK_WALL, WIDTH, STAGE_LIP - BACK_WALL},
                    color_mix(WOOD, NIGHT, 0.6F), WOOD);
    for (int plank = -9; plank <= 9; plank++) {
        float out = (float)plank;
        canvas_line(canvas, (vec2){400 + out * 46, BACK_WALL}, (vec2){400 + out * 64, STAGE_LIP},
                    1.5F, color_fade(INK, 0.25F));
    }
    canvas_rect(canvas, (rect){0, BACK_WALL - 5, WIDTH, 6}, 0, BRASS);
}

static void draw_spotlight(canvas *canvas, float lamp_x, float floor_x, color light) {
    vec2 beam[] = {{lamp_x - 10, 30},
                   {lamp_x + 10, 30},
                   {floor_x + 84, STAGE_FLOOR},
                   {floor_x - 84, STAGE_FLOOR}};
    canvas_polygon(canvas, beam, 4, color_fade(light, 0.07F));
    canvas_ellipse(canvas, (vec2){floor_x, STAGE_FLOOR}, (vec2){84, 19}, color_fade(light, 0.2F));
}

void draw_backdrop(const scene_view *view) {
    canvas *canvas = view->canvas;
    canvas_gradient(canvas, (rect){0, 0, WIDTH, BACK_WALL}, NIGHT, PLUM);
    draw_rays(view);
    draw_floor(canvas);
    float sweep = view->show->cheering ? 150 * sinf(view->time * 3) : 40 * sinf(view->time * 0.7F);
    draw_spotlight(canvas, 150, view->show->host.x, CREAM);
    draw_spotlight(canvas, 700, 520 + sweep, view->show->phase == PHASE_FAILED ? CHERRY : CREAM);
}

/* The left one, from its outer edge to `reach`. Its folds bunch up as it opens. */
static void draw_curtain(canvas *canvas, float reach, float sway) {
    const int folds = 9;
    float outer = -60;
    float fold_width = (reach - outer) / (float)folds;
    canvas_rect(canvas, (rect){0, 0, reach + 7, STAGE_LIP}, 0, color_fade(INK, 0.3F));
    for (int fold = folds - 1; fold >= 0; fold--) {
        float x = outer + fold_width * (float)fold;
        float hem = STAGE_LIP - 3 + 3 * sinf(sway + (float)fold * 2);
        float round = fold_width / 2;
        canvas_rect(canvas, (rect){x - 1, -30, fold_width + 2, hem + 30}, round / 2,
                    color_mix(VELVET, INK, 0.4F));
        canvas_rect(canvas, (rect){x + fold_width * 0.14F, -30, fold_width * 0.76F, hem + 28},
                    round / 2, VELVET);
        canvas_rect(canvas, (rect){x + fold_width * 0.44F, -30, fold_width * 0.24F, hem + 16},
                    round, color_mix(VELVET, CHERRY, 0.5F));
    }
}

static void draw_valance(canvas *canvas) {
    for (int swag = 0; swag < 8; swag++) {
        vec2 center = {50 + 100 * (float)swag, 8};
        canvas_ellipse(canvas, (vec2){center.x, 14}, (vec2){62, 38}, SHADE);
        canvas_ellipse(canvas, center, (vec2){62, 38}, GOLD);
    }
    for (int swag = 0; swag < 8; swag++) {
        float x = 50 + 100 * (float)swag;
        canvas_ellipse(canvas, (vec2){x, 4}, (vec2){62, 38}, VELVET);
        canvas_ellipse(canvas, (vec2){x, 0}, (vec2){46, 28}, color_mix(VELVET, INK, 0.3F));
        canvas_ellipse(canvas, (vec2){x, -4}, (vec2){44, 27}, color_mix(VELVET, CHERRY, 0.35F));
    }
}

void draw_curtains(const scene_view *view, float closed) {
    canvas *canvas = view->canvas;
    float reach = 30 + (WIDTH / 2 - 30) * ease_in_out(closed);
    draw_curtain(canvas, reach, view->time * 2);
    canvas_push(canvas, (vec2){WIDTH, 0}, 0, (vec2){-1, 1});
    draw_curtain(canvas, reach, view->time * 2 + 1);
    canvas_pop(canvas);
    draw_valance(canvas);
}

void draw_sign(const scene_view *view, const char *title) {
    canvas *canvas = view->canvas;
    float width =
        canvas_text_size(canvas, (text_style){.size = 20, .face = FACE_BOLD}, title).x + 84;
    rect plate = {(WIDTH - width) / 2, 8, width, 40};
    canvas_rect(canvas, (rect){plate.x, plate.y + 5, width, 40}, 20, SHADE);
    canvas_rect(canvas, plate, 20, INK);
    canvas_rect_outline(canvas, plate, 20, 3, GOLD);
    draw_star(canvas, (vec2){plate.x + 22, 28}, 9, 0, GOLD);
    draw_star(canvas, (vec2){plate.x + width - 22, 28}, 9, 0, GOLD);
    draw_label(canvas, area_center(plate), 20, CREAM, title);
}

/* Seen from behind, and lit from the stage. */
static void draw_spectator(const scene_view *view, int seat, vec2 head, color shade) {
    canvas *canvas = view->canvas;
    const show_state *show = view->show;
    float beat = view->time * (show->cheering ? 11.0F : 1.5F) + 6 * scatter(seat, 4);
    head.y += show->cheering ? -8 * fabsf(sinf(beat)) : 1.5F * sinf(beat);
    head.x += show->phase == PHASE_FAILED ? 3 * sinf(beat * 7) : 0;
    float radius = 15 + 4 * scatter(seat, 5);
    for (int side = -1; show->cheering && side <= 1; side += 2) {
        vec2 hand = {head.x + (float)side * (24 + 5 * sinf(beat)), head.y - 26};
        canvas_line(canvas, (vec2){head.x + (float)side * 18, head.y + 26}, hand, 9, shade);
        canvas_circle(canvas, hand, 6.5F, shade);
    }
    for (int pass = 0; pass < 2; pass++) {
        color fill = pass ? shade : color_mix(shade, GOLD, 0.45F);
        float y = head.y + 2 * (float)pass;
        canvas_ellipse(canvas, (vec2){head.x, y + radius + 22}, (vec2){29, 26}, fill);
        canvas_circle(canvas, (vec2){head.x, y}, radius, fill);
        if (seat % 5 == 1) {
            canvas_circle(canvas, (vec2){head.x, y - radius - 3}, 8, fill);
        } else if (seat % 5 == 3) {
            canvas_rect(canvas, (rect){head.x - 12, y - radius - 12, 24, 20}, 4, fill);
            canvas_rect(canvas, (rect){head.x - 22, y - radius + 3, 44, 5}, 2, fill);
        } else {
            canvas_ellipse(canvas, (vec2){head.x, y + 3}, (vec2){radius + 4, 5}, fill);
        }
    }
}

void draw_audience(const scene_view *view) {
    canvas *canvas = view->canvas;
    canvas_gradient(canvas, (rect){0, STAGE_LIP, WIDTH, STAGE_HEIGHT - STAGE_LIP},
                    color_mix(VELVET, INK, 0.55F), INK);
    canvas_rect(canvas, (rect){0, STAGE_LIP - 2, WIDTH, 7}, 0, BRASS);
    for (int lamp = 0; lamp < 16; lamp++) {
        vec2 at = {25 + 50 * (float)lamp, STAGE_LIP + 1};
        canvas_glow(canvas, at, 20, color_fade(GOLD, 0.45F));
        canvas_circle(canvas, at, 4, CREAM);
    }
    for (int seat = 0; seat < 13; seat++) {
        draw_spectator(view, seat, (vec2){16 + 64 * (float)seat, 550}, NIGHT);
    }
    for (int seat = 0; seat < 12; seat++) {
        draw_spectator(view, seat + 14, (vec2){48 + 64 * (float)seat, 582}, FRONT_ROW);
    }
}

void draw_confetti(const scene_view *view, int32_t age) {
    static const color colors[] = {GOLD, CHERRY, MINT, SKY, PINK, CREAM};
    float seconds = (float)age / FRAMES_PER_SECOND;
    float opacity = progress((float)age, WIN_FRAMES, WIN_FRAMES - 40);
    for (int piece = 0; piece < 110; piece++) {
        /* Shot from the wings, slowed by the air, and then fluttering down. */
        float flown = 1 - expf(-3.5F * seconds);
        float across =
            (40 + 440 * scatter(piece, 6)) * flown + 10 * sinf(seconds * 5 + (float)piece);
        float rise =
            (150 + 420 * scatter(piece, 7)) * flown - (60 + 50 * scatter(piece, 8)) * seconds;
        vec2 at = {piece % 2 ? across : WIDTH - across, STAGE_LIP - rise};
        float tumble = seconds * (5 + 6 * scatter(piece, 9)) + (float)piece;
        canvas_push(view->canvas, at, tumble / 2, (vec2){1, 0.25F + 0.75F * fabsf(cosf(tumble))});
        canvas_rect(view->canvas, (rect){-6, -4, 12, 8}, 1,
                    color_fade(colors[(size_t)piece / 2 % TAS_COUNT(colors)], opacity));
        canvas_pop(view->canvas);
    }
}
