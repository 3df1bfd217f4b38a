/* The player in a window. */
#ifndef PLAYER_WINDOW_H
#define PLAYER_WINDOW_H

#include "../keeper.h"
#include "devices.h"
#include "painter.h"
#include "speaker.h"

typedef struct window {
    session *session;
    const options *options;
    panels *panels;
    devices devices;
    speaker speaker;
    keeper keeper;

    SDL_Window *handle;
    SDL_Renderer *renderer;
    painter painter;
    vec2 size;  /* in points */
    float zoom; /* the system's window units to a point */
    Uint64 titled_at;

    vec2 pointer;
    bool pointer_inside;
    bool rewind_held;
    SDL_Scancode rewind_key, hurry_key; /* as last pressed, whatever is held when they come up */
} window;

/* Runs until the window is closed or the flags say stop. It saves the movie and the screenshot that
 * they ask for. */
tas_status window_run(session *session, const options *options);
/* Starts SDL, or says that there is no display. */
tas_status window_start_video(void);

#endif
