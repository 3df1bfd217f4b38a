/* One line that is typed at its end. */
#ifndef PANELS_TEXT_FIELD_H
#define PANELS_TEXT_FIELD_H

#include "icons.h"

#include <stdbool.h>

typedef struct text_field {
    char text[256];
    bool selected; /* all of it, so that typing replaces it */
} text_field;

/* Returns whether the text fits. */
bool text_field_set(text_field *field, const char *text, bool selected);
/* Takes the first line of the text. Returns whether that fits. */
bool text_field_type(text_field *field, const char *text);
void text_field_backspace(text_field *field);
void text_field_draw(const text_field *field, canvas *pen, rect box, icon picture, color tint,
                     const char *hint);

#endif
