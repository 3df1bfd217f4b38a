/* Smooth shapes and text, at any window size. Y points down, and angles are radians, clockwise. */
#ifndef PLAYER_CANVAS_H
#define PLAYER_CANVAS_H

#include <stddef.h>
#include <stdint.h>

typedef struct canvas canvas;

typedef struct vec2 {
    float x, y;
} vec2;

typedef struct rect {
    float x, y, width, height;
} rect;

typedef uint32_t color; /* 0xRRGGBBAA */

color color_mix(color from, color to, float share);
color color_fade(color solid, float opacity);

/* Each push moves the origin, then turns and scales about it, until its pop. */
void canvas_push(canvas *canvas, vec2 origin, float angle, vec2 scale);
/* Confines drawing to an upright area, until its pop. */
void canvas_push_clip(canvas *canvas, rect area);
void canvas_pop(canvas *canvas);

void canvas_rect(canvas *canvas, rect area, float corner_radius, color fill);
void canvas_rect_outline(canvas *canvas, rect area, float corner_radius, float width, color stroke);
void canvas_gradient(canvas *canvas, rect area, color top, color bottom);
void canvas_circle(canvas *canvas, vec2 center, float radius, color fill);
void canvas_ellipse(canvas *canvas, vec2 center, vec2 radii, color fill);
/* A disc that fades out towards its rim. */
void canvas_glow(canvas *canvas, vec2 center, float radius, color fill);
/* Every corner must be in sight of the corners' mean: convex shapes and stars are. */
void canvas_polygon(canvas *canvas, const vec2 *corners, size_t count, color fill);
/* Strokes have round ends. */
void canvas_line(canvas *canvas, vec2 from, vec2 to, float width, color stroke);
void canvas_polyline(canvas *canvas, const vec2 *points, size_t count, float width, color stroke);
void canvas_arc(canvas *canvas, vec2 center, float radius, float from_angle, float to_angle,
                float width, color stroke);
/* Pixels are 0x00RRGGBB. */
void canvas_picture(canvas *canvas, rect area, const uint32_t *pixels, int width, int height);

typedef enum text_face {
    FACE_REGULAR,
    FACE_BOLD,
    FACE_MONO
} text_face;

typedef enum text_align {
    ALIGN_LEFT,
    ALIGN_CENTER,
    ALIGN_RIGHT
} text_align;

typedef struct text_style {
    float size;
    color color;
    text_face face;
    text_align align;
    float wrap_width; /* 0 for none */
    color shadow;     /* 0 for none */
} text_style;

/* UTF-8. `at` is on the middle of the first line's height. Returns the size that it took. */
vec2 canvas_text(canvas *canvas, vec2 at, text_style style, const char *text);
vec2 canvas_textf(canvas *canvas, vec2 at, text_style style, const char *format, ...);
vec2 canvas_text_size(canvas *canvas, text_style style, const char *text);

/* For the player, not for games. */

/* Starts a picture, in which a unit is `scale` pixels. */
void canvas_begin(canvas *canvas, float scale, color background);
void canvas_pop_all(canvas *canvas);

#endif
