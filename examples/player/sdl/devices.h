/* Keys and gamepads, as a game binds them. */
#ifndef PLAYER_DEVICES_H
#define PLAYER_DEVICES_H

#include "../controls.h"
#include "../keymap.h"

#include <SDL.h>

enum {
    MOST_GAMEPADS = 4,
    MOST_SOURCES = 256
};

typedef enum source_kind {
    SOURCE_KEY,
    SOURCE_BUTTON,
    SOURCE_AXIS_UP,
    SOURCE_AXIS_DOWN
} source_kind;

/* One key, button or direction that works a binding. */
typedef struct source {
    source_kind kind;
    int code, gamepad;
    size_t binding;
    bool down;
} source;

typedef struct devices {
    controls *controls;
    source sources[MOST_SOURCES];
    size_t source_count;
    SDL_GameController *gamepads[MOST_GAMEPADS];
} devices;

/* Fails if the game names a key or a button that SDL does not know. */
tas_status devices_open(devices *devices, controls *controls);
/* Takes the keys from a keymap, or if that is null, from the game. */
tas_status devices_bind(devices *devices, const keymap *map);
void devices_close(devices *devices);
/* Returns whether the event was the game's. Gamepads come and go through it too. */
bool devices_handle(devices *devices, const SDL_Event *event);

#endif
