#include "screenshot.h"

#include "easel.h"

#include <SDL_image.h>
#include <stdio.h>

enum {
    OVERSAMPLING = 4
};

tas_status view_save_png(const session *session, const panels *panels, vec2 size,
                         const char *path) {
    easel stand;
    SDL_Surface *surface = NULL;
    tas_status status = easel_open(&stand, (int)size.x, (int)size.y, OVERSAMPLING);
    if (status == TAS_OK) {
        view_draw(stand.canvas, OVERSAMPLING, session, panels, NULL);
        surface = easel_picture(&stand);
    }
    easel_close(&stand);
    if (status == TAS_OK && (!surface || IMG_SavePNG(surface, path) != 0)) {
        char message[512];
        snprintf(message, sizeof message, "cannot write the screenshot %s: %s", path,
                 SDL_GetError());
        status = tas_fail(message);
    }
    SDL_FreeSurface(surface);
    return status;
}
