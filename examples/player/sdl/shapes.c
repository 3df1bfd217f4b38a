#include "mesh.h"

#include <math.h>

#define PI 3.14159265f

enum {
    MOST_QUARTER_STEPS = 32,
    MOST_STROKE_POINTS = OUTLINE_CAPACITY / 2 - 2 * MOST_QUARTER_STEPS
};

/* Enough for a quarter circle to stray by a fifth of a pixel at most. */
static int quarter_steps(const canvas *canvas, float radius) {
    float steps = 1.3f * sqrtf(fabsf(radius) * canvas_scale(canvas));
    return (int)fminf(fmaxf(ceilf(steps), 1), MOST_QUARTER_STEPS);
}

static vec2 on_ellipse(vec2 center, vec2 radii, float angle) {
    return (vec2){center.x + radii.x * cosf(angle), center.y + radii.y * sinf(angle)};
}

/* From the top right, so that a ladder's rungs lie level. */
static void trace_rounded(outline *path, rect area, vec2 radii, int steps) {
    float left = area.x + radii.x, right = area.x + area.width - radii.x;
    float top = area.y + radii.y, bottom = area.y + area.height - radii.y;
    const vec2 centers[4] = {{right, top}, {right, bottom}, {left, bottom}, {left, top}};
    path->count = 0;
    for (int corner = 0; corner < 4; corner++) {
        for (int step = 0; step <= steps; step++) {
            float quarters = (float)(corner - 1) + (float)step / (float)steps;
            outline_add(path, on_ellipse(centers[corner], radii, quarters * PI / 2));
        }
    }
}

static float fitting_radius(rect area, float radius) {
    return fmaxf(0, fminf(radius, fminf(area.width, area.height) / 2));
}

void canvas_rect(canvas *canvas, rect area, float corner_radius, color fill) {
    if (!(area.width > 0 && area.height > 0)) {
        return;
    }
    float radius = fitting_radius(area, corner_radius);
    if (radius == 0 && canvas_upright(canvas)) {
        SDL_Rect pixels = canvas_snap(canvas, area);
        pixels.w = SDL_max(pixels.w, 1);
        pixels.h = SDL_max(pixels.h, 1);
        canvas_fill_pixels(canvas, pixels, fill);
        return;
    }
    outline path;
    trace_rounded(&path, area, (vec2){radius, radius}, quarter_steps(canvas, radius));
    mesh_fill_ladder(canvas, &path, fill);
}

/* A stroke thinner than a pixel is drawn one pixel wide, and fainter. */
static float visible_width(const canvas *canvas, float width, color *stroke) {
    float pixels = width * canvas_scale(canvas);
    *stroke = color_fade(*stroke, pixels);
    return pixels > 0 && pixels < 1 ? width / pixels : width;
}

static rect grow(rect area, float by) {
    return (rect){area.x - by, area.y - by, area.width + 2 * by, area.height + 2 * by};
}

void canvas_rect_outline(canvas *canvas, rect area, float corner_radius, float width,
                         color stroke) {
    float half = visible_width(canvas, width, &stroke) / 2;
    float radius = fitting_radius(area, corner_radius);
    float outer_radius = radius > 0 ? radius + half : 0, inner_radius = fmaxf(radius - half, 0);
    if (2 * half >= fminf(area.width, area.height)) {
        canvas_rect(canvas, grow(area, half), outer_radius, stroke);
        return;
    }
    int steps = quarter_steps(canvas, outer_radius);
    outline outer, inner;
    trace_rounded(&outer, grow(area, half), (vec2){outer_radius, outer_radius}, steps);
    trace_rounded(&inner, grow(area, -half), (vec2){inner_radius, inner_radius}, steps);
    mesh_fill_ring(canvas, &outer, &inner, stroke);
}

static void fill_rows(canvas *canvas, SDL_Rect pixels, color top, color bottom) {
    const SDL_Rect *clip = &canvas_placement(canvas)->clip;
    int end = SDL_min(pixels.y + pixels.h, clip->y + clip->h);
    for (int y = SDL_max(pixels.y, clip->y); y < end; y++) {
        float share = ((float)(y - pixels.y) + 0.5f) / (float)pixels.h;
        canvas_fill_pixels(canvas, (SDL_Rect){pixels.x, y, pixels.w, 1},
                           color_mix(top, bottom, share));
    }
}

void canvas_gradient(canvas *canvas, rect area, color top, color bottom) {
    if (canvas->software && canvas_upright(canvas)) {
        fill_rows(canvas, canvas_snap(canvas, area), top, bottom);
        return;
    }
    static const int indices[6] = {0, 1, 3, 0, 3, 2};
    SDL_Vertex corners[4];
    for (int i = 0; i < 4; i++) {
        vec2 at = canvas_to_pixels(
            canvas, (vec2){area.x + (i & 1 ? area.width : 0), area.y + (i & 2 ? area.height : 0)});
        corners[i] = (SDL_Vertex){{at.x, at.y}, to_sdl_color(i & 2 ? bottom : top), {0, 0}};
    }
    if (canvas_paints(canvas, corners, sizeof corners)) {
        SDL_SetRenderDrawBlendMode(canvas->renderer, SDL_BLENDMODE_BLEND);
        SDL_RenderGeometry(canvas->renderer, NULL, corners, 4, indices, 6);
    }
}

void canvas_ellipse(canvas *canvas, vec2 center, vec2 radii, color fill) {
    if (radii.x > 0 && radii.y > 0) {
        rect area = {center.x - radii.x, center.y - radii.y, 2 * radii.x, 2 * radii.y};
        outline path;
        trace_rounded(&path, area, radii, quarter_steps(canvas, fmaxf(radii.x, radii.y)));
        mesh_fill_ladder(canvas, &path, fill);
    }
}

void canvas_circle(canvas *canvas, vec2 center, float radius, color fill) {
    canvas_ellipse(canvas, center, (vec2){radius, radius}, fill);
}

void canvas_polygon(canvas *canvas, const vec2 *corners, size_t count, color fill) {
    outline path;
    path.count = 0;
    for (size_t i = 0; i < count; i++) {
        outline_add(&path, corners[i]);
    }
    (count <= 3 ? mesh_fill_ladder : mesh_fill_fan)(canvas, &path, fill);
}

static float heading(vec2 from, vec2 to) {
    return atan2f(to.y - from.y, to.x - from.x);
}

static float turn_at(const vec2 *point) {
    return remainderf(heading(point[0], point[1]) - heading(point[-1], point[0]), 2 * PI);
}

static void trace_quarter(outline *path, vec2 center, float radius, float from_angle, int steps) {
    for (int step = 0; step <= steps; step++) {
        float angle = from_angle + (float)step / (float)steps * PI / 2;
        outline_add(path, on_ellipse(center, (vec2){radius, radius}, angle));
    }
}

/* Up the left side from tip to tip, or with a `direction` of -1, back down the right. */
static void trace_side(outline *path, const vec2 *points, int count, int direction, float radius,
                       int steps) {
    const vec2 *point = direction > 0 ? points : points + count - 1;
    float angle = heading(point[0], point[direction]);
    trace_quarter(path, *point, radius, angle - PI, steps);
    for (int i = 1; i < count - 1; i++) {
        point += direction;
        float turn = turn_at(point) * (float)direction;
        float mitre = radius / cosf(turn / 2);
        outline_add(path, on_ellipse(*point, (vec2){mitre, mitre}, angle + turn / 2 - PI / 2));
        angle += turn;
    }
    trace_quarter(path, point[direction], radius, angle - PI / 2, steps);
}

static void stroke_smooth(canvas *canvas, const vec2 *points, int count, float radius,
                          color stroke) {
    if (count == 1) {
        canvas_circle(canvas, points[0], radius, stroke);
        return;
    }
    int steps = quarter_steps(canvas, radius);
    outline path;
    path.count = 0;
    trace_side(&path, points, count, 1, radius, steps);
    trace_side(&path, points, count, -1, radius, steps);
    mesh_fill_ladder(canvas, &path, stroke);
}

/* Gentle bends are mitred, so that a translucent stroke does not overlap itself. Sharp ones start
 * a new stroke, whose round end makes the joint. */
void canvas_polyline(canvas *canvas, const vec2 *points, size_t count, float width, color stroke) {
    float radius = visible_width(canvas, width, &stroke) / 2;
    vec2 run[MOST_STROKE_POINTS];
    int length = 0;
    for (size_t i = 0; i < count; i++) {
        if (length > 0 && points[i].x == run[length - 1].x && points[i].y == run[length - 1].y) {
            continue;
        }
        run[length++] = points[i];
        if (length >= 3 &&
            (length == MOST_STROKE_POINTS || fabsf(turn_at(&run[length - 2])) > PI / 4 + 0.01f)) {
            stroke_smooth(canvas, run, length - 1, radius, stroke);
            run[0] = run[length - 2];
            run[1] = points[i];
            length = 2;
        }
    }
    if (length > 0) {
        stroke_smooth(canvas, run, length, radius, stroke);
    }
}

void canvas_line(canvas *canvas, vec2 from, vec2 to, float width, color stroke) {
    canvas_polyline(canvas, (const vec2[]){from, to}, 2, width, stroke);
}

void canvas_arc(canvas *canvas, vec2 center, float radius, float from_angle, float to_angle,
                float width, color stroke) {
    float quarters = fabsf(to_angle - from_angle) / (PI / 2);
    if (!(quarters < 3.999f)) {
        rect area = {center.x - radius, center.y - radius, 2 * radius, 2 * radius};
        canvas_rect_outline(canvas, area, radius, width, stroke);
        return;
    }
    vec2 points[4 * MOST_QUARTER_STEPS + 1];
    int steps = 1 + (int)(quarters * (float)SDL_max(quarter_steps(canvas, radius + width), 2));
    for (int step = 0; step <= steps; step++) {
        float angle = from_angle + (to_angle - from_angle) * (float)step / (float)steps;
        points[step] = on_ellipse(center, (vec2){radius, radius}, angle);
    }
    canvas_polyline(canvas, points, (size_t)steps + 1, width, stroke);
}
