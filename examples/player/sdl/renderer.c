#include "renderer.h"

#include <math.h>
#include <stdlib.h>
#include <xxhash.h>

enum {
    GLOW_SIZE = 128
};

static SDL_Texture *make_texture(SDL_Renderer *renderer, Uint32 format, int width, int height) {
    return SDL_CreateTexture(renderer, format, SDL_TEXTUREACCESS_STREAMING, width, height);
}

static SDL_Texture *make_glow(SDL_Renderer *renderer) {
    SDL_Texture *glow = make_texture(renderer, SDL_PIXELFORMAT_ARGB8888, GLOW_SIZE, GLOW_SIZE);
    for (int y = 0; glow && y < GLOW_SIZE; y++) {
        Uint32 row[GLOW_SIZE];
        for (int x = 0; x < GLOW_SIZE; x++) {
            float across = (float)(2 * x + 1 - GLOW_SIZE), down = (float)(2 * y + 1 - GLOW_SIZE);
            float near = fmaxf(0, 1 - hypotf(across, down) / GLOW_SIZE);
            row[x] = (Uint32)(255 * near * near * (3 - 2 * near)) << 24 | 0xFFFFFF;
        }
        SDL_UpdateTexture(glow, &(SDL_Rect){0, y, GLOW_SIZE, 1}, row, sizeof row);
    }
    SDL_SetTextureBlendMode(glow, SDL_BLENDMODE_BLEND);
    SDL_SetTextureScaleMode(glow, SDL_ScaleModeLinear);
    return glow;
}

tas_status canvas_create(SDL_Renderer *renderer, canvas **out) {
    SDL_RendererInfo info;
    if (SDL_GetRendererInfo(renderer, &info) != 0) {
        return tas_fail(SDL_GetError());
    }
    canvas *made = calloc(1, sizeof *made);
    if (!made) {
        return tas_fail("out of memory");
    }
    made->renderer = renderer;
    made->software = (info.flags & SDL_RENDERER_SOFTWARE) != 0;
    made->glow = make_glow(renderer);
    tas_status status =
        made->glow ? lettering_create(renderer, &made->lettering) : tas_fail(SDL_GetError());
    if (status != TAS_OK) {
        canvas_destroy(made);
        return status;
    }
    *out = made;
    return TAS_OK;
}

void canvas_destroy(canvas *canvas) {
    if (canvas) {
        lettering_destroy(canvas->lettering);
        SDL_DestroyTexture(canvas->glow);
        SDL_DestroyTexture(canvas->picture);
        free(canvas);
    }
}

void canvas_begin_rehearsal(canvas *canvas) {
    canvas->rehearsing = true;
    canvas->fingerprint = 0;
}

uint64_t canvas_end_rehearsal(canvas *canvas) {
    canvas->rehearsing = false;
    return canvas->fingerprint;
}

bool canvas_paints(canvas *canvas, const void *description, size_t size) {
    if (canvas->rehearsing) {
        canvas->fingerprint = XXH3_64bits_withSeed(description, size, canvas->fingerprint);
    }
    return !canvas->rehearsing;
}

static bool paints_pixels(canvas *canvas, SDL_Rect pixels, color paint) {
    const int description[] = {pixels.x, pixels.y, pixels.w, pixels.h, (int)paint};
    return canvas_paints(canvas, description, sizeof description);
}

void canvas_begin(canvas *canvas, float scale, color background) {
    placement *whole = &canvas->stack[0];
    *whole = (placement){.right = {scale, 0}, .down = {0, scale}};
    SDL_GetRendererOutputSize(canvas->renderer, &whole->clip.w, &whole->clip.h);
    canvas->depth = 0;
    if (paints_pixels(canvas, whole->clip, background)) {
        SDL_Color fill = to_sdl_color(background);
        SDL_RenderSetClipRect(canvas->renderer, NULL);
        SDL_SetRenderDrawColor(canvas->renderer, fill.r, fill.g, fill.b, fill.a);
        SDL_RenderClear(canvas->renderer);
    }
    lettering_sweep(canvas->lettering);
}

const placement *canvas_placement(const canvas *canvas) {
    return &canvas->stack[SDL_min(canvas->depth, CANVAS_DEPTH - 1)];
}

static vec2 stretch(const placement *place, vec2 by) {
    return (vec2){place->right.x * by.x + place->down.x * by.y,
                  place->right.y * by.x + place->down.y * by.y};
}

vec2 canvas_to_pixels(const canvas *canvas, vec2 point) {
    const placement *place = canvas_placement(canvas);
    vec2 offset = stretch(place, point);
    return (vec2){place->origin.x + offset.x, place->origin.y + offset.y};
}

float canvas_scale(const canvas *canvas) {
    const placement *place = canvas_placement(canvas);
    return fmaxf(hypotf(place->right.x, place->right.y), hypotf(place->down.x, place->down.y));
}

bool canvas_upright(const canvas *canvas) {
    const placement *place = canvas_placement(canvas);
    return place->right.y == 0 && place->down.x == 0 && place->right.x > 0 && place->down.y > 0;
}

static int nearest_pixel(float position) {
    return (int)floorf(fminf(fmaxf(position, -1e6f), 1e6f) + 0.5f);
}

SDL_Rect canvas_snap(const canvas *canvas, rect area) {
    vec2 from = canvas_to_pixels(canvas, (vec2){area.x, area.y});
    vec2 to = canvas_to_pixels(canvas, (vec2){area.x + area.width, area.y + area.height});
    int left = nearest_pixel(fminf(from.x, to.x)), top = nearest_pixel(fminf(from.y, to.y));
    return (SDL_Rect){left, top, nearest_pixel(fmaxf(from.x, to.x)) - left,
                      nearest_pixel(fmaxf(from.y, to.y)) - top};
}

static void apply_clip(canvas *canvas) {
    /* To SDL an empty clip is no clip, so a pixel outside the picture stands in for it. */
    static const SDL_Rect nowhere = {-2, -2, 1, 1};
    const SDL_Rect *clip = &canvas_placement(canvas)->clip;
    if (paints_pixels(canvas, *clip, 0)) {
        SDL_RenderSetClipRect(canvas->renderer, SDL_RectEmpty(clip) ? &nowhere : clip);
    }
}

static void push(canvas *canvas, placement place) {
    if (++canvas->depth < CANVAS_DEPTH) {
        canvas->stack[canvas->depth] = place;
    }
}

void canvas_push(canvas *canvas, vec2 origin, float angle, vec2 scale) {
    const placement *outer = canvas_placement(canvas);
    float sine = sinf(angle), cosine = cosf(angle);
    push(canvas,
         (placement){canvas_to_pixels(canvas, origin),
                     stretch(outer, (vec2){cosine * scale.x, sine * scale.x}),
                     stretch(outer, (vec2){-sine * scale.y, cosine * scale.y}), outer->clip});
}

void canvas_push_clip(canvas *canvas, rect area) {
    placement place = *canvas_placement(canvas);
    SDL_Rect outer = place.clip, inner = canvas_snap(canvas, area);
    if (area.width <= 0 || area.height <= 0 || !SDL_IntersectRect(&outer, &inner, &place.clip)) {
        place.clip = (SDL_Rect){0};
    }
    push(canvas, place);
    apply_clip(canvas);
}

void canvas_pop(canvas *canvas) {
    SDL_Rect inner = canvas_placement(canvas)->clip;
    if (canvas->depth > 0) {
        canvas->depth--;
    }
    if (!SDL_RectEquals(&inner, &canvas_placement(canvas)->clip)) {
        apply_clip(canvas);
    }
}

void canvas_pop_all(canvas *canvas) {
    while (canvas->depth > 0) {
        canvas_pop(canvas);
    }
}

void canvas_fill_pixels(canvas *canvas, SDL_Rect pixels, color fill) {
    SDL_Color paint = to_sdl_color(fill);
    if (paint.a > 0 && SDL_HasIntersection(&pixels, &canvas_placement(canvas)->clip) &&
        paints_pixels(canvas, pixels, fill)) {
        bool plain = canvas->software && paint.a == 255;
        SDL_SetRenderDrawBlendMode(canvas->renderer,
                                   plain ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
        SDL_SetRenderDrawColor(canvas->renderer, paint.r, paint.g, paint.b, paint.a);
        SDL_RenderFillRect(canvas->renderer, &pixels);
    }
}

void canvas_texture(canvas *canvas, SDL_Texture *texture, rect area, color tint) {
    SDL_Color paint = to_sdl_color(tint);
    if (paint.a == 0) {
        return;
    }
    /* A text keeps its texture for as long as it is drawn. */
    canvas_paints(canvas, &texture, sizeof texture);
    if (canvas_upright(canvas)) {
        SDL_Rect pixels = canvas_snap(canvas, area);
        if (SDL_HasIntersection(&pixels, &canvas_placement(canvas)->clip) &&
            paints_pixels(canvas, pixels, tint)) {
            SDL_SetTextureColorMod(texture, paint.r, paint.g, paint.b);
            SDL_SetTextureAlphaMod(texture, paint.a);
            SDL_RenderCopy(canvas->renderer, texture, NULL, &pixels);
        }
        return;
    }
    static const SDL_FPoint shares[4] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    static const int indices[6] = {0, 1, 2, 0, 2, 3};
    SDL_Vertex corners[4];
    for (int i = 0; i < 4; i++) {
        vec2 at = canvas_to_pixels(
            canvas, (vec2){area.x + area.width * shares[i].x, area.y + area.height * shares[i].y});
        corners[i] = (SDL_Vertex){{at.x, at.y}, paint, shares[i]};
    }
    if (canvas_paints(canvas, corners, sizeof corners)) {
        SDL_RenderGeometry(canvas->renderer, texture, corners, 4, indices, 6);
    }
}

void canvas_glow(canvas *canvas, vec2 center, float radius, color fill) {
    if (radius > 0) {
        rect area = {center.x - radius, center.y - radius, 2 * radius, 2 * radius};
        canvas_texture(canvas, canvas->glow, area, fill);
    }
}

void canvas_picture(canvas *canvas, rect area, const uint32_t *pixels, int width, int height) {
    int held_width = 0, held_height = 0;
    if (canvas->picture) {
        SDL_QueryTexture(canvas->picture, NULL, NULL, &held_width, &held_height);
    }
    if (held_width != width || held_height != height) {
        SDL_DestroyTexture(canvas->picture);
        canvas->picture = make_texture(canvas->renderer, SDL_PIXELFORMAT_RGB888, width, height);
    }
    if (canvas->picture && pixels) {
        if (canvas_paints(canvas, pixels, (size_t)width * (size_t)height * sizeof *pixels)) {
            SDL_UpdateTexture(canvas->picture, NULL, pixels, width * (int)sizeof *pixels);
        }
        canvas_texture(canvas, canvas->picture, area, 0xFFFFFFFF);
    }
}
