#include "mesh.h"

#include <math.h>

typedef struct mesh {
    SDL_Vertex vertices[4 * OUTLINE_CAPACITY + 1];
    int indices[18 * OUTLINE_CAPACITY];
    int vertex_count, index_count;
} mesh;

static void add_vertex(mesh *shape, vec2 at, color fill) {
    shape->vertices[shape->vertex_count++] = (SDL_Vertex){{at.x, at.y}, to_sdl_color(fill), {0, 0}};
}

static void add_triangle(mesh *shape, int a, int b, int c) {
    shape->indices[shape->index_count++] = a;
    shape->indices[shape->index_count++] = b;
    shape->indices[shape->index_count++] = c;
}

static void add_quad(mesh *shape, int a, int b, int c, int d) {
    add_triangle(shape, a, b, c);
    add_triangle(shape, a, c, d);
}

static void join_loops(mesh *shape, int first, int second, int count) {
    for (int i = 0; i < count; i++) {
        int next = (i + 1) % count;
        add_quad(shape, first + i, first + next, second + next, second + i);
    }
}

/* Returns whether any of it may be in sight. */
static bool to_pixels(const canvas *canvas, const outline *path, outline *pixels) {
    vec2 low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    bool sane = path->count >= 3;
    pixels->count = path->count;
    for (int i = 0; i < path->count; i++) {
        vec2 at = pixels->points[i] = canvas_to_pixels(canvas, path->points[i]);
        low = (vec2){SDL_min(low.x, at.x), SDL_min(low.y, at.y)};
        high = (vec2){SDL_max(high.x, at.x), SDL_max(high.y, at.y)};
        sane = sane && fabsf(at.x) < 1e6f && fabsf(at.y) < 1e6f;
    }
    const SDL_Rect *clip = &canvas_placement(canvas)->clip;
    return sane && high.x > low.x && high.y > low.y && high.x > (float)clip->x &&
           high.y > (float)clip->y && low.x < (float)(clip->x + clip->w) &&
           low.y < (float)(clip->y + clip->h);
}

/* 1 for clockwise, and -1 for the other way. */
static float winding(const outline *path) {
    vec2 first = path->points[0];
    float area = 0;
    for (int i = 1; i + 1 < path->count; i++) {
        vec2 a = path->points[i], b = path->points[i + 1];
        area += (a.x - first.x) * (b.y - first.y) - (b.x - first.x) * (a.y - first.y);
    }
    return area < 0 ? -1.0f : 1.0f;
}

/* Of the edge that leaves a point forwards or backwards, passing over repeated points. */
static vec2 edge_normal(const outline *path, int index, int direction) {
    vec2 from = path->points[index];
    for (int step = 1; step < path->count; step++) {
        vec2 to = path->points[(index + path->count + direction * step) % path->count];
        vec2 edge = {to.x - from.x, to.y - from.y};
        float length = sqrtf(edge.x * edge.x + edge.y * edge.y) * (float)direction;
        if (fabsf(length) > 0.01f) {
            return (vec2){edge.y / length, -edge.x / length};
        }
    }
    return (vec2){0, 0};
}

/* Adds an edge and its rim, which lies outside it, or for a `side` of -1 inside. Returns the index
 * of the edge's first vertex. */
static int add_edge(mesh *shape, const canvas *canvas, const outline *pixels, float side,
                    color fill) {
    int first = shape->vertex_count, count = pixels->count;
    if (canvas->software) {
        for (int i = 0; i < count; i++) {
            add_vertex(shape, (vec2){pixels->points[i].x + 0.5f, pixels->points[i].y + 0.5f}, fill);
        }
        return first;
    }
    float outwards = side * winding(pixels);
    for (int i = 0; i < count; i++) {
        vec2 before = edge_normal(pixels, i, -1), after = edge_normal(pixels, i, 1);
        float mitre = fmaxf(1 + before.x * after.x + before.y * after.y, 0.25f);
        vec2 half = {(before.x + after.x) * outwards / (2 * mitre),
                     (before.y + after.y) * outwards / (2 * mitre)};
        vec2 at = pixels->points[i];
        add_vertex(shape, (vec2){at.x - half.x, at.y - half.y}, fill);
        shape->vertices[first + count + i] =
            (SDL_Vertex){{at.x + half.x, at.y + half.y}, to_sdl_color(fill & 0xFFFFFF00), {0, 0}};
    }
    shape->vertex_count += count;
    join_loops(shape, first, first + count, count);
    return first;
}

static bool begin(mesh *shape, const canvas *canvas, const outline *path, color fill) {
    outline pixels;
    if ((fill & 0xFF) == 0 || !to_pixels(canvas, path, &pixels)) {
        return false;
    }
    shape->vertex_count = shape->index_count = 0;
    add_edge(shape, canvas, &pixels, 1, fill);
    return true;
}

static void draw(canvas *canvas, const mesh *shape, color fill) {
    if (!canvas_paints(canvas, shape->vertices, (size_t)shape->vertex_count * sizeof(SDL_Vertex))) {
        return;
    }
    bool plain = canvas->software && (fill & 0xFF) == 0xFF;
    SDL_SetRenderDrawBlendMode(canvas->renderer, plain ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
    SDL_RenderGeometry(canvas->renderer, NULL, shape->vertices, shape->vertex_count, shape->indices,
                       shape->index_count);
}

void mesh_fill_ladder(canvas *canvas, const outline *path, color fill) {
    mesh shape;
    if (begin(&shape, canvas, path, fill)) {
        for (int near = 0, far = path->count - 1; far - near >= 2; near++, far--) {
            add_quad(&shape, near, near + 1, far - 1, far);
        }
        draw(canvas, &shape, fill);
    }
}

void mesh_fill_fan(canvas *canvas, const outline *path, color fill) {
    mesh shape;
    if (begin(&shape, canvas, path, fill)) {
        vec2 mean = {0, 0};
        for (int i = 0; i < path->count; i++) {
            mean.x += path->points[i].x / (float)path->count;
            mean.y += path->points[i].y / (float)path->count;
            add_triangle(&shape, shape.vertex_count, i, (i + 1) % path->count);
        }
        add_vertex(&shape, canvas_to_pixels(canvas, mean), fill);
        draw(canvas, &shape, fill);
    }
}

void mesh_fill_ring(canvas *canvas, const outline *outer, const outline *inner, color fill) {
    mesh shape;
    if (outer->count == inner->count && begin(&shape, canvas, outer, fill)) {
        outline pixels;
        to_pixels(canvas, inner, &pixels);
        join_loops(&shape, 0, add_edge(&shape, canvas, &pixels, -1, fill), outer->count);
        draw(canvas, &shape, fill);
    }
}
