/* A question, over everything else. */
#include "internal.h"

#include <math.h>

#define MARGIN 24.0F
#define BUTTON_WIDTH 120.0F

static rect card_area(const panels *ui) {
    const float width = 480;
    const char *text = ui->prompt.text ? ui->prompt.text : "";
    float lines = ceilf((float)label_letters(text) / 56);
    float height = 136 + length_between(lines, 1, 12) * 18;
    vec2 center = area_center(ui->layout.window);
    return (rect){floorf(center.x - width / 2), floorf(center.y - height / 2 - 20), width, height};
}

/* They run from the right, in their order. */
rect prompt_button(const panels *ui, panels_answer answer) {
    rect inside = area_inset(card_area(ui), MARGIN, 20);
    rect strip = area_cut_bottom(&inside, 34);
    for (panels_answer before = ANSWER_ACCEPT; before < answer; before++) {
        area_cut_right(&strip, ui->prompt.labels[before] ? BUTTON_WIDTH + THEME_GAP : 0);
    }
    return area_cut_right(&strip, ui->prompt.labels[answer] ? BUTTON_WIDTH : 0);
}

void panels_ask(panels *ui, const panels_prompt *prompt) {
    pointer_end_drag(ui);
    ui->prompt = *prompt;
    ui->focus = ANSWER_ACCEPT;
    ui->session->covered = true;
}

/* The prompt is down before the answer is heard, so that the answer may ask another. */
static void give(panels *ui, panels_answer answer) {
    panels_prompt asked = ui->prompt;
    ui->prompt = (panels_prompt){0};
    asked.answer(asked.user, answer);
}

void prompt_press(panels *ui) {
    for (panels_answer answer = ANSWER_ACCEPT; answer < ANSWER_COUNT; answer++) {
        if (area_holds(prompt_button(ui, answer), ui->pointer)) {
            give(ui, answer);
            return;
        }
    }
}

void prompt_run(panels *ui, player_command command) {
    if (command == COMMAND_CONFIRM || command == COMMAND_CANCEL) {
        give(ui, command == COMMAND_CONFIRM ? ui->focus : ANSWER_CANCEL);
    } else if (command == COMMAND_NEXT_CHOICE || command == COMMAND_PREVIOUS_CHOICE) {
        unsigned step = command == COMMAND_NEXT_CHOICE ? 1 : ANSWER_COUNT - 1;
        do {
            ui->focus = (panels_answer)((ui->focus + step) % ANSWER_COUNT);
        } while (!ui->prompt.labels[ui->focus]);
    }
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
    for (panels_answer answer = ANSWER_ACCEPT; answer < ANSWER_COUNT; answer++) {
        if (ui->prompt.labels[answer]) {
            push_button_draw(pen, prompt_button(ui, answer), ui->prompt.labels[answer],
                             answer == ui->focus, ui->pointer);
        }
    }
}
