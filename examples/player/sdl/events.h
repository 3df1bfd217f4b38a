/* What each key, click, button and dropped file does. */
#ifndef PLAYER_EVENTS_H
#define PLAYER_EVENTS_H

#include "window.h"

/* Reads the person's keys, and connects the panels to what they cannot do alone. */
void events_open(window *window);
void events_handle(window *window, const SDL_Event *event);

#endif
