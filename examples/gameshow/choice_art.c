/* The glass, the answers, and the tutorial's card. */
#include "art.h"
#include "choice.h"

#include <math.h>

static const rect card = {226, 346, 520, 132};

typedef struct instruction {
    const char *key; /* null for the mouse */
    const char *heading, *text;
} instruction;

static const instruction lessons[] = {
    [LESSON_PICK] = {NULL, "Click an answer",
                     "Either will do. Each frame is being written to your timeline, on the right."},
    [LESSON_PAUSE] = {"P", "Stop time",
                      "This show is rigged. Luckily, you own the clock. Press P to pause."},
    [LESSON_REWIND] =
        {"Backspace", "Take it back",
         "Hold it until your click is undone, or click an earlier row of the timeline."},
    [LESSON_STEP] =
        {"Full stop", "It never happened",
         "Now tap full stop (.) to go on by exactly one frame. Comma (,) goes back by one."},
    [LESSON_EDIT] = {NULL, "Rewrite history",
                     "Click the other answer. Your old future is overwritten from here on."},
    [LESSON_DONE] = {"P", "You're a time traveller",
                     "If time is still stopped, P starts it again. H lists all the other keys."},
};

static const instruction start_recording = {
    "R", "This is a replay", "Your old inputs are playing back. Press R to record over them."};

static void draw_glass(const scene_view *view) {
    canvas *canvas = view->canvas;
    canvas_glow(canvas, (vec2){485, 232}, 105, color_fade(SKY, 0.3F));
    canvas_rect(canvas, (rect){468, 306, 34, 130}, 0, BRASS);
    canvas_rect(canvas, (rect){425, 298, 120, 14}, 7, GOLD);
    vec2 glass[] = {{440, 166}, {451, 296}, {519, 296}, {530, 166}};
    float slosh = 2.5F * sinf(view->time * 3);
    canvas_polygon(canvas, glass, 4, color_fade(WHITE, 0.16F));
    canvas_line(canvas, (vec2){472, 288}, (vec2){512, 156}, 6, CHERRY);
    canvas_line(canvas, (vec2){512, 156}, (vec2){536, 148}, 6, CHERRY);
    canvas_polygon(canvas, (vec2[]){{446, 231 + slosh}, {451, 296}, {519, 296}, {524, 231 - slosh}},
                   4, color_fade(SKY, 0.8F));
    for (int bubble = 0; bubble < 6; bubble++) {
        float risen = fmodf(view->time * 0.5F + scatter(bubble, 11), 1);
        canvas_circle(canvas, (vec2){461 + 10 * (float)bubble, 290 - 54 * risen},
                      1.5F + 1.5F * risen, color_fade(WHITE, 0.7F));
    }
    canvas_polyline(canvas, glass, 4, 4, CREAM);
    canvas_line(canvas, (vec2){452, 180}, (vec2){455, 216}, 4, color_fade(WHITE, 0.6F));
}

static void draw_stamp(const scene_view *view, vec2 center, bool right) {
    canvas *canvas = view->canvas;
    float size = 0.4F + 0.6F * ease_pop(progress((float)view->show->phase_clock, 0, 14));
    canvas_push(canvas, center, 0.15F, (vec2){size, size});
    canvas_circle(canvas, (vec2){0, 0}, 25, WHITE);
    canvas_circle(canvas, (vec2){0, 0}, 22, right ? TEAL : VELVET);
    if (right) {
        canvas_polyline(canvas, (vec2[]){{-11, 1}, {-3, 9}, {11, -8}}, 3, 6, WHITE);
    } else {
        canvas_line(canvas, (vec2){-9, -9}, (vec2){9, 9}, 6, WHITE);
        canvas_line(canvas, (vec2){9, -9}, (vec2){-9, 9}, 6, WHITE);
    }
    canvas_pop(canvas);
}

static void draw_answer(const choice *round, const scene_view *view, answer which, bool advised) {
    rect button = answer_button(which);
    bool picked = round->picked == which;
    bool right = round->wrong != which;
    if (advised) {
        float pulse = 7 + 2 * (float)sin(view->player->seconds * 6);
        rect ring = {button.x - pulse, button.y - pulse, button.width + 2 * pulse,
                     button.height + 2 * pulse};
        canvas_rect_outline(view->canvas, ring, 20, 4, MINT);
    }
    color verdict = right ? MINT : CHERRY;
    draw_button(view, button, picked ? verdict : GOLD,
                which == ANSWER_HALF_FULL ? "Half full" : "Half empty", picked);
    if (picked) {
        draw_stamp(view, (vec2){button.x + button.width - 8, button.y}, right);
    }
}

static void draw_checklist(const scene_view *view, lesson current) {
    canvas *canvas = view->canvas;
    const choice_notes *notes = view->director;
    const char *names[] = {"Pause", "Rewind", "Step", "Edit"};
    bool done[] = {notes->has_paused || (view->player->paused && current != LESSON_PICK),
                   notes->has_rewound, notes->has_stepped, current == LESSON_DONE};
    for (int skill = 0; skill < 4; skill++) {
        vec2 box = {card.x + 42 + 124 * (float)skill, card.y + card.height - 21};
        color ink = (int)current == LESSON_PAUSE + skill ? GOLD : STEEL;
        canvas_circle(canvas, box, 10, done[skill] ? MINT : ink);
        if (done[skill]) {
            vec2 tick[] = {{box.x - 5, box.y}, {box.x - 1, box.y + 4}, {box.x + 5, box.y - 4}};
            canvas_polyline(canvas, tick, 3, 2.5F, INK);
        } else {
            canvas_circle(canvas, box, 7.5F, INK);
        }
        text_style style = {16, done[skill] ? MINT : ink, FACE_BOLD, ALIGN_LEFT, 0, 0};
        canvas_text(canvas, (vec2){box.x + 17, box.y}, style, names[skill]);
    }
}

static void draw_mouse(canvas *canvas, vec2 center, bool down) {
    rect body = {center.x - 19, center.y - 28, 38, 56};
    canvas_rect(canvas, body, 19, CREAM);
    canvas_push_clip(canvas, (rect){body.x, body.y, 19, 25});
    canvas_rect(canvas, body, 19, down ? CHERRY : PINK);
    canvas_pop(canvas);
    canvas_line(canvas, (vec2){center.x, body.y}, (vec2){center.x, body.y + 25}, 2, INK);
    canvas_line(canvas, (vec2){body.x, body.y + 25}, (vec2){body.x + 38, body.y + 25}, 2, INK);
}

static void draw_card(const scene_view *view, lesson current) {
    canvas *canvas = view->canvas;
    bool replaying = !view->player->recording && view->player->frame < view->player->length;
    const instruction *shown =
        current == LESSON_EDIT && replaying ? &start_recording : &lessons[current];
    bool down = fmod(view->player->seconds, 1) > 0.6;
    canvas_rect(canvas, card, 16, INK);
    canvas_rect_outline(canvas, card, 16, 3, MINT);
    if (shown->key) {
        float width = shown->key[1] ? 112 : 64;
        draw_button(view, (rect){card.x + 72 - width / 2, card.y + 24, width, 54}, CREAM,
                    shown->key, down);
    } else {
        draw_mouse(canvas, (vec2){card.x + 72, card.y + 50}, down);
    }
    canvas_text(canvas, (vec2){card.x + 144, card.y + 25},
                (text_style){21, GOLD, FACE_BOLD, ALIGN_LEFT, 0, 0}, shown->heading);
    canvas_text(canvas, (vec2){card.x + 144, card.y + 53},
                (text_style){16, CREAM, FACE_REGULAR, ALIGN_LEFT, 364, 0}, shown->text);
    draw_checklist(view, current);
}

static void draw(const void *self, const scene_view *view) {
    const choice_notes *notes = view->director;
    lesson current = choice_lesson(self, view->show, notes, view->player->paused);
    draw_glass(view);
    for (answer which = ANSWER_HALF_FULL; which <= ANSWER_HALF_EMPTY; which++) {
        draw_answer(self, view, which, current == LESSON_EDIT && which != notes->wrong);
    }
    draw_card(view, current);
}

const scene_art choice_art = {.draw = draw};
