#include "text_field.h"

#include "theme.h"
#include "widgets.h"

#include <math.h>
#include <string.h>

bool text_field_set(text_field *field, const char *text, bool selected) {
    field->selected = selected;
    return label_copy(field->text, sizeof field->text, text);
}

bool text_field_type(text_field *field, const char *text) {
    size_t length = field->selected ? 0 : strlen(field->text);
    size_t wanted = strcspn(text, "\r\n"), room = sizeof field->text - length;
    field->selected = false;
    label_copy(field->text + length, wanted < room ? wanted + 1 : room, text);
    return wanted < room;
}

void text_field_backspace(text_field *field) {
    char shorter[sizeof field->text] = "";
    size_t length = strlen(field->text);
    if (length > 0 && !field->selected) {
        label_copy(shorter, length, field->text);
    }
    text_field_set(field, shorter, false);
}

/* The caret does not blink, which would keep the window from resting. */
void text_field_draw(const text_field *field, canvas *pen, rect box, icon picture, color tint,
                     const char *hint) {
    card_draw(pen, box, THEME_WINDOW);
    canvas_rect_outline(pen, box, THEME_CORNER, 1.5F, tint);
    icon_draw(pen, picture, area_left(box, 15), 0.8F, tint);
    area_cut_left(&box, 28);
    area_cut_right(&box, 8);

    text_style style = label_style(THEME_BODY, THEME_TEXT, FACE_REGULAR, ALIGN_LEFT);
    float width = field->text[0] ? canvas_text_size(pen, style, field->text).x : 0;
    float start = fminf(box.width - width - 3, 0), top = area_center(box).y - 8;
    canvas_push_clip(pen, box);
    if (field->selected) {
        canvas_rect(pen, (rect){box.x + start, top, width, 16}, 0, color_fade(tint, 0.35F));
    }
    if (field->text[0]) {
        label_draw(pen, area_left(box, start), style, INFINITY, field->text);
    } else {
        style.color = THEME_FAINT;
        label_draw(pen, area_left(box, 4), style, box.width - 4, hint);
    }
    canvas_rect(pen, (rect){box.x + start + width + 1, top, 1.5F, 16}, 0, tint);
    canvas_pop(pen);
}
