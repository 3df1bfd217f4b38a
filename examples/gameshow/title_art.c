#include "art.h"
#include "title.h"

#include <math.h>
#include <string.h>

/* Each letter drops in, and then rides a wave. */
static void draw_word(const scene_view *view, const char *word, float y, float delay, color fill) {
    canvas *canvas = view->canvas;
    text_style style = {66, fill, FACE_BOLD, ALIGN_CENTER, 0, 0};
    float x = 485 - canvas_text_size(canvas, style, word).x / 2;
    for (size_t index = 0; index < strlen(word); index++) {
        char letter[] = {word[index], 0};
        float width = canvas_text_size(canvas, style, letter).x;
        float landed = progress((float)view->show->clock - delay - 3 * (float)index, -20, 0);
        float wave = view->time * 3.5F - (float)index * 0.7F;
        vec2 at = {x + width / 2, y + 4 * sinf(wave) - 30 * (1 - ease_pop(landed))};
        style.color = color_fade(INK, landed);
        canvas_text(canvas, (vec2){at.x + 3, at.y + 5}, style, letter);
        style.color = color_fade(fill, landed);
        canvas_text(canvas, at, style, letter);
        x += width;
    }
}

static void draw(const void *self, const scene_view *view) {
    const title_screen *title = self;
    canvas *canvas = view->canvas;
    draw_marquee(view, (rect){262, 168, 446, 196}, VELVET);
    canvas_glow(canvas, (vec2){485, 262}, 100, color_fade(TANGERINE, 0.5F));
    draw_word(view, "SECOND", 216, 0, GOLD);
    draw_word(view, "GUESS!", 286, 18, CREAM);
    draw_label(canvas, (vec2){485, 343}, 16, CREAM, "The show is rigged. You have a timeline.");
    float pulse = 3 * (float)sin(view->player->seconds * 4);
    draw_button(view, (rect){375 - pulse, 402, 220 + 2 * pulse, 62}, MINT, "Click to play",
                title->started);
    draw_contestant(view, (vec2){700, STAGE_FLOOR + 8}, 1,
                    title->started ? CONTESTANT_HAPPY : CONTESTANT_CALM);
}

const scene_art title_art = {.draw = draw};
