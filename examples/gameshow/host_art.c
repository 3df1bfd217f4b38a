/* Monty Ocle. All is drawn about the middle of his head, at scale 1. */
#include "art.h"

#include <math.h>
#include <string.h>

#define SKIN 0x63D6C0FFU
#define SKIN_SHADE 0x3FB0A4FFU
#define FLUSHED 0xF07A6EFFU
#define HAIR 0x8C4A2FFFU
#define HAIR_SHINE 0xD18A55FFU
#define GULLET 0x5C1230FFU
#define EYE_Y (-12.0F)
#define EYE ((float)HOST_EYE_RADIUS)

typedef struct expression {
    float lid;      /* the share of the eye that it covers */
    float pupil;    /* its radius */
    float brow_y;   /* at the ends */
    float brow_dip; /* how much lower its middle is */
    float smile;    /* the mouth's depth; below zero for a frown */
    float mouth_width;
    float lean;
    vec2 hand; /* the one that is free of the microphone */
} expression;

static const expression expressions[MOOD_COUNT] = {
    [MOOD_CHEERY] = {0.08F, 9, -42, -9, 19, 30, 0, {88, 62}},
    [MOOD_SMUG] = {0.45F, 8, -41, -3, 10, 25, -0.09F, {46, 132}},
    [MOOD_LAUGHING] = {0, 9, -36, -10, 26, 33, -0.16F, {22, 118}},
    [MOOD_SHOCKED] = {0, 4, -48, -10, -20, 13, 0.06F, {76, 6}},
    [MOOD_WORRIED] = {0.16F, 7, -36, -16, -8, 20, 0.08F, {40, 72}},
    [MOOD_ANGRY] = {0.36F, 5, -48, 16, -14, 27, 0.05F, {84, 34}},
    [MOOD_DAZED] = {0.22F, 0, -40, -12, -9, 15, 0.18F, {62, 150}},
};

static void draw_arm(canvas *canvas, vec2 shoulder, vec2 elbow, vec2 hand) {
    vec2 arm[] = {shoulder, elbow, hand};
    for (int part = 0; part < 2; part++) {
        canvas_line(canvas, arm[part], arm[part + 1], 22, INK);
    }
    for (int part = 0; part < 2; part++) {
        canvas_line(canvas, arm[part], arm[part + 1], 16, color_mix(TANGERINE, VELVET, 0.15F));
    }
    vec2 thumb = {hand.x - 7, hand.y - 11};
    canvas_circle(canvas, thumb, 7.5F, INK);
    canvas_circle(canvas, hand, 15, INK);
    canvas_circle(canvas, thumb, 4.5F, WHITE);
    canvas_circle(canvas, hand, 12, WHITE);
}

static void draw_legs(canvas *canvas) {
    for (int side = -1; side <= 1; side += 2) {
        float x = 18 * (float)side;
        canvas_line(canvas, (vec2){x, 146}, (vec2){x, 192}, 26, INK);
        canvas_line(canvas, (vec2){x, 146}, (vec2){x, 190}, 20, PLUM);
        canvas_ellipse(canvas, (vec2){x * 1.35F, 200}, (vec2){23, 11}, INK);
        canvas_ellipse(canvas, (vec2){x * 1.35F, 199}, (vec2){19, 7.5F}, CREAM);
    }
}

static void draw_jacket(canvas *canvas, float time) {
    canvas_rect(canvas, (rect){-47, 55, 94, 106}, 26, INK);
    canvas_rect(canvas, (rect){-44, 58, 88, 100}, 23, TANGERINE);
    canvas_polygon(canvas, (vec2[]){{-29, 60}, {29, 60}, {0, 132}}, 3, GOLD);
    canvas_polygon(canvas, (vec2[]){{-17, 60}, {17, 60}, {0, 120}}, 3, WHITE);
    canvas_circle(canvas, (vec2){0, 142}, 4, INK);
    for (int sequin = 0; sequin < 10; sequin++) {
        vec2 at = {(sequin % 2 ? 1.0F : -1.0F) * (20 + 17 * scatter(sequin, 1)),
                   92 + 5.5F * (float)sequin};
        draw_star(canvas, at, 3 + 2.5F * sinf(time * 4 + (float)sequin * 2), 0, CREAM);
    }
    canvas_polygon(canvas, (vec2[]){{0, 74}, {-21, 63}, {-21, 86}}, 3, VELVET);
    canvas_polygon(canvas, (vec2[]){{0, 74}, {21, 63}, {21, 86}}, 3, VELVET);
    canvas_circle(canvas, (vec2){0, 74}, 6, CHERRY);
}

static void draw_hair(canvas *canvas) {
    static const struct {
        vec2 center, radii;
    } locks[] = {{{-53, -28}, {9, 20}}, {{53, -28}, {9, 20}},  {{-36, -52}, {20, 13}},
                 {{38, -52}, {18, 12}}, {{-6, -67}, {38, 17}}, {{30, -75}, {31, 19}}};
    for (size_t lock = 0; lock < TAS_COUNT(locks); lock++) {
        vec2 radii = locks[lock].radii;
        canvas_ellipse(canvas, locks[lock].center, (vec2){radii.x + 3, radii.y + 3}, INK);
    }
    for (size_t lock = 0; lock < TAS_COUNT(locks); lock++) {
        canvas_ellipse(canvas, locks[lock].center, locks[lock].radii, HAIR);
    }
    canvas_arc(canvas, (vec2){32, -72}, 11, -PI, PI / 2, 3, HAIR_SHINE);
    canvas_arc(canvas, (vec2){6, -36}, 42, -2.45F, -1.5F, 3, HAIR_SHINE);
}

static void draw_spiral(canvas *canvas, float time) {
    vec2 points[40];
    for (size_t point = 0; point < TAS_COUNT(points); point++) {
        float angle = (float)point * 0.4F + time * 6;
        float radius = (float)point * 0.6F;
        points[point] = (vec2){radius * cosf(angle), EYE_Y + radius * sinf(angle)};
    }
    canvas_polyline(canvas, points, TAS_COUNT(points), 3.5F, PLUM);
}

static void draw_open_eye(const scene_view *view, const expression *face, vec2 gaze, color lid) {
    canvas *canvas = view->canvas;
    vec2 center = {0, EYE_Y};
    canvas_circle(canvas, center, EYE + 3, INK);
    canvas_circle(canvas, center, EYE, WHITE);
    if (face->pupil > 0) {
        vec2 iris = {gaze.x * 12, EYE_Y + gaze.y * 12 + face->lid * 8};
        canvas_circle(canvas, iris, face->pupil + 8, BRASS);
        canvas_circle(canvas, iris, face->pupil + 6, GOLD);
        canvas_circle(canvas, iris, face->pupil, INK);
        canvas_circle(canvas, (vec2){iris.x + 4, iris.y - 5}, 3.5F, WHITE);
    } else {
        draw_spiral(canvas, view->time);
    }
    if (face->lid > 0) {
        float half = acosf(1 - 2 * face->lid);
        vec2 edge = {EYE * sinf(half), EYE_Y - EYE * cosf(half)};
        draw_segment(canvas, center, (vec2){EYE, EYE}, -PI / 2 - half, -PI / 2 + half, lid);
        canvas_line(canvas, (vec2){-edge.x, edge.y}, edge, 3, INK);
    }
}

static void draw_shut_eye(canvas *canvas, color lid) {
    canvas_circle(canvas, (vec2){0, EYE_Y}, EYE, lid);
    canvas_arc(canvas, (vec2){0, EYE_Y + 24}, 36, -PI + 0.62F, -0.62F, 6, INK);
    canvas_line(canvas, (vec2){-29, -9}, (vec2){-38, -13}, 3.5F, INK);
    canvas_line(canvas, (vec2){29, -9}, (vec2){38, -13}, 3.5F, INK);
}

static void draw_brow(canvas *canvas, const expression *face) {
    vec2 points[9];
    for (int point = 0; point < 9; point++) {
        float across = (float)(point - 4) / 4;
        float bend = face->brow_dip > 0 ? 1 - fabsf(across) : 1 - across * across;
        points[point] = (vec2){across * 30, face->brow_y + face->brow_dip * bend};
    }
    canvas_polyline(canvas, points, TAS_COUNT(points), 8, INK);
}

static void draw_mouth(canvas *canvas, const expression *face, float openness) {
    float depth = fabsf(face->smile) * openness;
    float width = face->mouth_width;
    /* A frown is a smile upside down. */
    bool frown = face->smile < 0;
    canvas_push(canvas, (vec2){0, frown ? 38 + depth / 2 : 29}, 0, (vec2){1, frown ? -1.0F : 1.0F});
    draw_segment(canvas, (vec2){0, 0}, (vec2){width + 3, depth + 3}, -0.16F, PI + 0.16F, INK);
    draw_segment(canvas, (vec2){0, 0}, (vec2){width, depth}, 0, PI, GULLET);
    if (!frown && depth > 14) {
        canvas_ellipse(canvas, (vec2){0, depth - 5}, (vec2){width * 0.42F, 4.5F}, PINK);
    }
    draw_segment(canvas, (vec2){0, 0}, (vec2){width - 1, fminf(depth * 0.6F, 9)}, 0, PI, WHITE);
    canvas_pop(canvas);
}

static void draw_symptoms(canvas *canvas, host_mood mood, float time) {
    float fall = fmodf(time * 1.2F, 1);
    if (mood == MOOD_WORRIED || mood == MOOD_SHOCKED) {
        vec2 drop = {-47, -8 + 18 * fall};
        canvas_polygon(canvas,
                       (vec2[]){{drop.x, drop.y - 14},
                                {drop.x + 5.5F, drop.y - 2},
                                {drop.x - 5.5F, drop.y - 2}},
                       3, WHITE);
        canvas_circle(canvas, drop, 6, WHITE);
    }
    for (int star = 0; mood == MOOD_DAZED && star < 3; star++) {
        float angle = time * 4 + (float)star * 2 * PI / 3;
        draw_star(canvas, (vec2){60 * cosf(angle), -84 + 13 * sinf(angle)}, 11, angle, GOLD);
    }
    for (int side = -1; mood == MOOD_ANGRY && side <= 1; side += 2) {
        vec2 puff = {(float)side * (72 + 16 * fall), -6 - 30 * fall};
        canvas_circle(canvas, puff, 5 + 9 * fall, color_fade(WHITE, 1 - fall));
    }
}

static vec2 gaze_of(const scene_view *view, const host_state *host) {
    vec2 target = view->player->hovering ? view->player->pointer : (vec2){480, 330};
    vec2 eye = host_eye(host);
    float reach = fmaxf(hypotf(target.x - eye.x, target.y - eye.y), 120);
    return (vec2){(target.x - eye.x) / reach, (target.y - eye.y) / reach};
}

static void draw_head(const scene_view *view, const host_state *host, const expression *face) {
    canvas *canvas = view->canvas;
    float flush = host->mood == MOOD_ANGRY ? 0.85F : 0;
    color skin = color_mix(SKIN, FLUSHED, flush);
    color shade = color_mix(SKIN_SHADE, CHERRY, flush);
    for (int side = -1; side <= 1; side += 2) {
        canvas_circle(canvas, (vec2){61 * (float)side, 4}, 13, INK);
        canvas_circle(canvas, (vec2){61 * (float)side, 4}, 10, shade);
    }
    canvas_circle(canvas, (vec2){0, 0}, HOST_HEAD_RADIUS + 3, INK);
    canvas_circle(canvas, (vec2){0, 0}, HOST_HEAD_RADIUS, shade);
    canvas_circle(canvas, (vec2){2, -4}, HOST_HEAD_RADIUS - 5, skin);
    canvas_ellipse(canvas, (vec2){-42, 18}, (vec2){10, 7}, color_fade(PINK, 0.7F));
    canvas_ellipse(canvas, (vec2){42, 18}, (vec2){10, 7}, color_fade(PINK, 0.7F));
    draw_hair(canvas);
    if (host->eye_shut) {
        draw_shut_eye(canvas, shade);
    } else {
        draw_open_eye(view, face, gaze_of(view, host), shade);
    }
    draw_brow(canvas, face);
    bool talking = (size_t)host->line_clock < strlen(host->line) || host->mood == MOOD_LAUGHING;
    draw_mouth(canvas, face, talking ? 0.8F + 0.3F * sinf(view->time * 26) : 0.9F);
    draw_symptoms(canvas, (host_mood)host->mood, view->time);
}

static void draw_microphone(canvas *canvas) {
    canvas_line(canvas, (vec2){-52, 104}, (vec2){-44, 66}, 8, INK);
    canvas_circle(canvas, (vec2){-43, 62}, 13, INK);
    canvas_circle(canvas, (vec2){-43, 62}, 10, STEEL);
    canvas_circle(canvas, (vec2){-40, 59}, 3, WHITE);
    draw_arm(canvas, (vec2){-42, 82}, (vec2){-62, 124}, (vec2){-50, 96});
}

void draw_host(const scene_view *view, const host_state *host) {
    if (!(host->scale > 0)) {
        return;
    }
    canvas *canvas = view->canvas;
    const expression *face = &expressions[host->mood];
    float time = view->time;
    float bob = host->mood == MOOD_LAUGHING ? 3 * sinf(time * 22) : 2 * sinf(time * 3);
    /* Each new line starts with a flourish. */
    float flourish = host->line[0] ? ease_pop(progress((float)host->line_clock, 0, 14)) : 1;
    vec2 hand = {56 + (face->hand.x - 56) * flourish,
                 110 + (face->hand.y - 110) * flourish + 2 * bob};

    canvas_push(canvas, (vec2){host->x, host->y}, 0, (vec2){host->scale, host->scale});
    canvas_ellipse(canvas, (vec2){0, HOST_HEIGHT - 2}, (vec2){62, 11}, SHADE);
    draw_legs(canvas);
    draw_jacket(canvas, time);
    canvas_push(canvas, (vec2){0, bob}, face->lean * flourish + 0.025F * sinf(time * 2),
                (vec2){1, 1});
    draw_head(view, host, face);
    canvas_pop(canvas);
    draw_microphone(canvas);
    draw_arm(canvas, (vec2){42, 82}, (vec2){68, 104 + (hand.y - 104) / 4}, hand);
    canvas_pop(canvas);
}
