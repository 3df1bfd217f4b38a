#include "renderer.h"

#include <math.h>

enum {
    LARGEST_EXACT_SIZE = 64,
    LARGEST_SIZE = 512
};

typedef struct placed_label {
    label label;
    float unit; /* the size of one of its pixels, in canvas units */
} placed_label;

/* Small text is set at a whole size and copied pixel for pixel, which keeps it sharp. Large text
 * comes in a few sizes and is shrunk to fit, so that a title can swell without being set anew. */
static placed_label set_text(canvas *canvas, text_style style, const char *text, bool drawn) {
    float scale = canvas_scale(canvas), wanted = style.size * scale;
    if (!text || !(wanted >= 1)) {
        return (placed_label){0};
    }
    float size = roundf(wanted), unit = 1 / scale;
    if (size > LARGEST_EXACT_SIZE) {
        size = fminf(ceilf(exp2f(ceilf(log2f(wanted) * 6) / 6)), LARGEST_SIZE);
        unit = style.size / size;
    }
    int wrap_width = (int)fminf(fmaxf(style.wrap_width / unit, 0), 1e6f);
    label_style setting = {style.face, style.align, (int)size, wrap_width};
    return (placed_label){lettering_get(canvas->lettering, setting, text, drawn), unit};
}

static vec2 size_of(const placed_label *set) {
    return (vec2){(float)set->label.width * set->unit, (float)set->label.height * set->unit};
}

vec2 canvas_text_size(canvas *canvas, text_style style, const char *text) {
    placed_label set = set_text(canvas, style, text, false);
    return size_of(&set);
}

/* An area that starts on a whole pixel cannot be rounded to another size. */
static rect on_whole_pixels(const canvas *canvas, rect area) {
    if (canvas_upright(canvas)) {
        const placement *place = canvas_placement(canvas);
        vec2 corner = canvas_to_pixels(canvas, (vec2){area.x, area.y});
        area.x += (roundf(corner.x) - corner.x) / place->right.x;
        area.y += (roundf(corner.y) - corner.y) / place->down.y;
    }
    return area;
}

vec2 canvas_text(canvas *canvas, vec2 at, text_style style, const char *text) {
    placed_label set = set_text(canvas, style, text, true);
    vec2 size = size_of(&set);
    if (set.label.texture) {
        rect area = {at.x - size.x * (float)style.align / 2,
                     at.y - (float)set.label.line_height * set.unit / 2, size.x, size.y};
        float drop = fmaxf(1, style.size / 14);
        rect below = {area.x + drop / 2, area.y + drop, size.x, size.y};
        canvas_texture(canvas, set.label.texture, on_whole_pixels(canvas, below), style.shadow);
        canvas_texture(canvas, set.label.texture, on_whole_pixels(canvas, area), style.color);
    }
    return size;
}
