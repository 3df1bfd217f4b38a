#include "easel.h"

static SDL_Surface *make_surface(int width, int height) {
    return SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_RGB888);
}

tas_status easel_open(easel *out, int width, int height, int oversampling) {
    *out =
        (easel){oversampling, .surface = make_surface(width * oversampling, height * oversampling)};
    out->renderer = out->surface ? SDL_CreateSoftwareRenderer(out->surface) : NULL;
    return out->renderer ? canvas_create(out->renderer, &out->canvas) : tas_fail(SDL_GetError());
}

void easel_close(easel *stand) {
    canvas_destroy(stand->canvas);
    if (stand->renderer) {
        SDL_DestroyRenderer(stand->renderer);
    }
    SDL_FreeSurface(stand->surface);
}

SDL_Surface *easel_picture(easel *stand) {
    SDL_RenderFlush(stand->renderer);
    SDL_Surface *picture = stand->surface;
    for (int times = stand->oversampling; picture && times > 1; times /= 2) {
        SDL_Surface *half = make_surface(picture->w / 2, picture->h / 2);
        if (half) {
            SDL_SoftStretchLinear(picture, NULL, half, NULL);
        }
        if (picture != stand->surface) {
            SDL_FreeSurface(picture);
        }
        picture = half;
    }
    return picture;
}
