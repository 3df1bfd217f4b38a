/* A question with two answers, over everything else. */
#include "internal.h"

#include <math.h>

#define MARGIN 24.0F

static rect card_area(const panels *ui) {
    const float width = 480;
    const char *text = ui->prompt.text ? ui->prompt.text : "";
    float lines = ceilf((float)label_letters(text) / 56);
    float height = 136 + length_between(lines, 1, 12) * 18;
    vec2 center = area_center(ui->layout.window);
    return (rect){floorf(center.x - width / 2), floorf(center.y - height / 2 - 20), width, height};
}

rect prompt_button(const panels *ui, bool accepts) {
    rect inside = area_inset(card_area(ui), MARGIN, 20);
    rect strip = area_cut_bottom(&inside, 34);
    if (!accepts) {
        area_cut_right(&strip, 150 + THEME_GAP);
    }
    return area_cut_right(&strip, 150);
}

void panels_ask(panels *ui, const panels_prompt *prompt) {
    pointer_end_drag(ui);
    ui->prompt = *prompt;
}

/* The prompt is down before the answer is heard, so that the answer may ask another. */
void prompt_answer(panels *ui, bool accepted) {
    panels_prompt asked = ui->prompt;
    ui->prompt = (panels_prompt){0};
    asked.answer(asked.user, accepted);
}

static void draw_answer(const panels *ui, canvas *pen, bool accepts) {
    rect area = prompt_button(ui, accepts);
    canvas_rect(pen, area, 6, accepts ? THEME_ACCENT : THEME_BORDER);
    if (area_holds(area, ui->pointer)) {
        canvas_rect(pen, area, 6, THEME_HOVER);
    }
    text_style style = label_style(THEME_BODY, accepts ? THEME_INK : THEME_TEXT,
                                   accepts ? FACE_BOLD : FACE_REGULAR, ALIGN_CENTER);
    label_draw(pen, area_center(area), style, area.width - 12,
               accepts ? ui->prompt.accept : ui->prompt.decline);
}

void prompt_draw(const panels *ui, canvas *pen) {
    if (!ui->prompt.title) {
        return;
    }
    rect card = card_area(ui);
    canvas_rect(pen, ui->layout.window, 0, THEME_VEIL);
    card_draw(pen, card, THEME_PANEL);
    rect inside = area_inset(card, MARGIN, 16);
    label_draw(pen, area_left(area_cut_top(&inside, 36), 0),
               label_style(THEME_HEADING, THEME_TEXT, FACE_BOLD, ALIGN_LEFT), inside.width,
               ui->prompt.title);
    if (ui->prompt.text) {
        text_style style = label_style(THEME_BODY, THEME_MUTED, FACE_REGULAR, ALIGN_LEFT);
        style.wrap_width = inside.width;
        canvas_text(pen, (vec2){inside.x, inside.y + 14}, style, ui->prompt.text);
    }
    draw_answer(ui, pen, false);
    draw_answer(ui, pen, true);
}
