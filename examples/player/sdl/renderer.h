/* The canvas on an SDL renderer. */
#ifndef PLAYER_RENDERER_H
#define PLAYER_RENDERER_H

#include "../canvas.h"
#include "lettering.h"

#include <SDL.h>
#include <tasline/base.h>

enum {
    CANVAS_DEPTH = 32
};

/* Where the canvas's origin and unit steps fall, in pixels. */
typedef struct placement {
    vec2 origin, right, down;
    SDL_Rect clip;
} placement;

struct canvas {
    SDL_Renderer *renderer;
    /* The software renderer rounds corners to whole pixels and blends triangles slowly, so its
     * edges are not feathered. */
    bool software;
    placement stack[CANVAS_DEPTH];
    int depth; /* may pass the stack's end, where pushes do nothing */
    lettering *lettering;
    SDL_Texture *glow, *picture;
    bool rehearsing;
    uint64_t fingerprint;
};

tas_status canvas_create(SDL_Renderer *renderer, canvas **out);
void canvas_destroy(canvas *canvas);

/* What is drawn between these two is not painted. Equal pictures have equal fingerprints. */
void canvas_begin_rehearsal(canvas *canvas);
uint64_t canvas_end_rehearsal(canvas *canvas);
/* Whether to paint what these bytes describe. In a rehearsal, they go into the fingerprint. */
bool canvas_paints(canvas *canvas, const void *description, size_t size);

const placement *canvas_placement(const canvas *canvas);
vec2 canvas_to_pixels(const canvas *canvas, vec2 point);
/* Pixels to a unit, along the axis that is stretched more. */
float canvas_scale(const canvas *canvas);
/* Neither turned nor mirrored. */
bool canvas_upright(const canvas *canvas);
/* The whole pixels that bound an area. Areas that touch leave no gap. */
SDL_Rect canvas_snap(const canvas *canvas, rect area);
void canvas_fill_pixels(canvas *canvas, SDL_Rect pixels, color fill);
void canvas_texture(canvas *canvas, SDL_Texture *texture, rect area, color tint);

static inline SDL_Color to_sdl_color(color value) {
    return (SDL_Color){(Uint8)(value >> 24), (Uint8)(value >> 16), (Uint8)(value >> 8),
                       (Uint8)value};
}

#endif
