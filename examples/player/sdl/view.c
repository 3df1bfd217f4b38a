#include "view.h"

#include "renderer.h"

#include <SDL_image.h>
#include <stdio.h>

#define BACKGROUND 0x0E0F16FF

enum {
    /* The software renderer has hard edges, so a screenshot is drawn large and halved twice. */
    OVERSAMPLING = 4
};

static rect in_game_units(const session *session, const panels *panels, rect area) {
    rect stage = panels_game_area(panels);
    float unit = session->game->size.x / stage.width;
    return (rect){(area.x - stage.x) * unit, (area.y - stage.y) * unit, area.width * unit,
                  area.height * unit};
}

bool view_to_game(const session *session, const panels *panels, vec2 at, vec2 *out) {
    rect place = in_game_units(session, panels, (rect){at.x, at.y, 0, 0});
    vec2 size = session->game->size;
    *out = (vec2){place.x, place.y};
    return place.x >= 0 && place.y >= 0 && place.x < size.x && place.y < size.y;
}

static void push_game_units(canvas *canvas, const session *session, rect stage) {
    float scale = stage.width / session->game->size.x;
    canvas_push(canvas, (vec2){stage.x, stage.y}, 0, (vec2){scale, scale});
}

static void pop_all(canvas *canvas) {
    while (canvas->depth > 0) {
        canvas_pop(canvas);
    }
}

void view_draw(canvas *canvas, float scale, const session *session, const panels *panels,
               const vec2 *pointer) {
    const game *shown = session->game;
    rect stage = panels_game_area(panels);
    game_view view = session_view(session);
    view.hovering = pointer && view_to_game(session, panels, *pointer, &view.pointer);

    canvas_begin(canvas, scale, BACKGROUND);
    canvas_push_clip(canvas, stage);
    push_game_units(canvas, session, stage);
    shown->draw(session->self, canvas, &view);
    pop_all(canvas);
    panels_draw(panels, canvas);
    if (shown->director.draw_overlay && !session->covered) {
        push_game_units(canvas, session, stage);
        shown->director.draw_overlay(session->self, canvas, &view,
                                     in_game_units(session, panels, panels_roll_area(panels)),
                                     in_game_units(session, panels, panels_playhead_row(panels)));
        pop_all(canvas);
    }
}

static SDL_Surface *make_surface(int width, int height) {
    return SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_RGB888);
}

static SDL_Surface *halve(SDL_Surface *large) {
    SDL_Surface *half = make_surface(large->w / 2, large->h / 2);
    if (half) {
        SDL_SoftStretchLinear(large, NULL, half, NULL);
    }
    SDL_FreeSurface(large);
    return half;
}

static tas_status draw_on(SDL_Surface *surface, const session *session, const panels *panels) {
    SDL_Renderer *renderer = surface ? SDL_CreateSoftwareRenderer(surface) : NULL;
    if (!renderer) {
        return tas_fail(SDL_GetError());
    }
    canvas *drawing = NULL;
    tas_status status = canvas_create(renderer, &drawing);
    if (status == TAS_OK) {
        view_draw(drawing, OVERSAMPLING, session, panels, NULL);
        SDL_RenderFlush(renderer);
    }
    canvas_destroy(drawing);
    SDL_DestroyRenderer(renderer);
    return status;
}

tas_status view_save_png(const session *session, const panels *panels, vec2 size,
                         const char *path) {
    SDL_Surface *surface = make_surface((int)size.x * OVERSAMPLING, (int)size.y * OVERSAMPLING);
    tas_status status = draw_on(surface, session, panels);
    for (int times = OVERSAMPLING; surface && times > 1; times /= 2) {
        surface = halve(surface);
    }
    if (status == TAS_OK && (!surface || IMG_SavePNG(surface, path) != 0)) {
        char message[512];
        snprintf(message, sizeof message, "cannot write the screenshot %s: %s", path,
                 SDL_GetError());
        status = tas_fail(message);
    }
    SDL_FreeSurface(surface);
    return status;
}
