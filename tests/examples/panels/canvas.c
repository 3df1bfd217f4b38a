/* A canvas that draws nothing. It looks for words, and checks that what it is given is sound. */
#include "desk.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

struct canvas {
    const char *wanted;
    bool found;
    int depth;
    size_t calls;
};

static void note(canvas *pen, vec2 at, float size, color ink) {
    REQUIRE(isfinite(at.x) && isfinite(at.y) && isfinite(size) && size >= 0,
            "a shape of %08x at %g, %g has the size %g", (unsigned)ink, at.x, at.y, size);
    pen->calls++;
}

static void note_area(canvas *pen, rect area, float size, color ink) {
    note(pen, (vec2){area.x, area.y}, fminf(fminf(area.width, area.height), size), ink);
}

void canvas_push(canvas *canvas, vec2 origin, float angle, vec2 scale) {
    note(canvas, origin, scale.x + angle, 0);
    canvas->depth++;
}

void canvas_push_clip(canvas *canvas, rect area) {
    note_area(canvas, area, 0, 0);
    canvas->depth++;
}

void canvas_pop(canvas *canvas) {
    REQUIRE(canvas->depth-- > 0, "a pop has no push");
}

void canvas_rect(canvas *canvas, rect area, float corner_radius, color fill) {
    note_area(canvas, area, corner_radius, fill);
}

void canvas_rect_outline(canvas *canvas, rect area, float corner_radius, float width,
                         color stroke) {
    note_area(canvas, area, corner_radius + width, stroke);
}

void canvas_circle(canvas *canvas, vec2 center, float radius, color fill) {
    note(canvas, center, radius, fill);
}

void canvas_polygon(canvas *canvas, const vec2 *corners, size_t count, color fill) {
    note(canvas, corners[0], (float)count - 3, fill);
}

void canvas_polyline(canvas *canvas, const vec2 *points, size_t count, float width, color stroke) {
    note(canvas, points[0], fminf((float)count - 2, width), stroke);
}

void canvas_arc(canvas *canvas, vec2 center, float radius, float from_angle, float to_angle,
                float width, color stroke) {
    note(canvas, center, fminf(radius - width, to_angle - from_angle), stroke);
}

vec2 canvas_text_size(canvas *canvas, text_style style, const char *text) {
    canvas->calls++;
    return (vec2){(float)label_letters(text) * style.size * 0.5F, style.size};
}

vec2 canvas_text(canvas *canvas, vec2 at, text_style style, const char *text) {
    note(canvas, at, style.size, style.color);
    canvas->found |= strstr(text, canvas->wanted) != NULL;
    return canvas_text_size(canvas, style, text);
}

vec2 canvas_textf(canvas *canvas, vec2 at, text_style style, const char *format, ...) {
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return canvas_text(canvas, at, style, text);
}

static canvas draw(const char *words) {
    canvas pen = {.wanted = words};
    panels_draw(desk_panels, &pen);
    REQUIRE(pen.depth == 0, "a push has no pop");
    return pen;
}

bool shows(const char *words) {
    return draw(words).found;
}

size_t drawing_cost(void) {
    return draw("").calls;
}
