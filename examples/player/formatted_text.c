#include "canvas.h"

#include <stdarg.h>
#include <stdio.h>

vec2 canvas_textf(canvas *canvas, vec2 at, text_style style, const char *format, ...) {
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return canvas_text(canvas, at, style, text);
}
