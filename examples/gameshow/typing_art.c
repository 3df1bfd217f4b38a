#include "art.h"
#include "typing.h"

#include <math.h>

enum {
    TILES = 8
};

static void draw_tile(const typing *round, const scene_view *view, size_t place, size_t index) {
    canvas *canvas = view->canvas;
    const show_state *show = view->show;
    rect tile = {238 + 51 * (float)place, 178, 45, 58};
    if (index >= round->length) {
        bool cursor = index == round->length && show->phase == PHASE_PLAYING &&
                      fmod(view->player->seconds, 0.8) < 0.5;
        canvas_rect(canvas, tile, 6, PLUM);
        canvas_rect(canvas, (rect){tile.x + 9, tile.y + 46, 27, 4}, 2, cursor ? GOLD : NIGHT);
        return;
    }
    color fill = show->phase == PHASE_FAILED ? PINK : CREAM;
    if (show->cheering) {
        fill = MINT;
        tile.y -= 5 * fabsf(sinf(view->time * 7 - (float)place / 2));
    }
    char letter[] = {round->word[index], 0};
    canvas_rect(canvas, tile, 6, fill);
    canvas_text(canvas, area_center(tile), (text_style){34, INK, FACE_BOLD, ALIGN_CENTER, 0, 0},
                letter);
}

static void draw_key(const typing *round, const scene_view *view, int key) {
    bool down = round->pressed_frames > 0 && round->pressed_key == key;
    if (key == KEY_ERASE) {
        draw_button(view, key_area(key), down ? GOLD : PINK, "Erase", down);
    } else if (key == KEY_SUBMIT) {
        draw_button(view, key_area(key), down ? GOLD : MINT, "Submit", down);
    } else {
        char letter[] = {round->keys[key], 0};
        draw_button(view, key_area(key), down ? GOLD : CREAM, letter, down);
    }
}

static void draw(const void *self, const scene_view *view) {
    const typing *round = self;
    canvas *canvas = view->canvas;
    draw_marquee(view, (rect){228, 168, 422, 78}, NIGHT);
    /* A word that is too long scrolls. */
    size_t hidden = round->length > TILES ? round->length - TILES : 0;
    for (size_t place = 0; place < TILES; place++) {
        draw_tile(round, view, place, hidden + place);
    }
    if (hidden > 0) {
        canvas_circle(canvas, (vec2){226, 207}, 16, CHERRY);
        canvas_textf(canvas, (vec2){226, 207},
                     (text_style){12, WHITE, FACE_BOLD, ALIGN_CENTER, 0, 0}, "+%d", (int)hidden);
    }
    draw_countdown(view, (vec2){714, 212}, round->frames_left, TYPING_FRAMES);

    canvas_rect(canvas, (rect){198, 284, 562, 198}, 18, SHADE);
    canvas_rect(canvas, (rect){200, 280, 558, 196}, 16, color_mix(TEAL, INK, 0.5F));
    canvas_rect(canvas, (rect){200, 278, 558, 190}, 16, TEAL);
    for (int key = 0; key < KEY_COUNT; key++) {
        draw_key(round, view, key);
    }
}

const scene_art typing_art = {.draw = draw};
