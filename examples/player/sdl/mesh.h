/* Turns outlines into triangles, with a rim one pixel wide that fades out to smooth the edge. */
#ifndef PLAYER_MESH_H
#define PLAYER_MESH_H

#include "renderer.h"

enum {
    OUTLINE_CAPACITY = 512
};

/* A closed path, in canvas units. */
typedef struct outline {
    vec2 points[OUTLINE_CAPACITY];
    int count;
} outline;

static inline void outline_add(outline *path, vec2 point) {
    if (path->count < OUTLINE_CAPACITY) {
        path->points[path->count++] = point;
    }
}

/* Joins the first point to the last, the second to the last but one, and so on. */
void mesh_fill_ladder(canvas *canvas, const outline *path, color fill);
/* Joins each point to the points' mean. */
void mesh_fill_fan(canvas *canvas, const outline *path, color fill);
/* Fills between two outlines with as many points. */
void mesh_fill_ring(canvas *canvas, const outline *outer, const outline *inner, color fill);

#endif
