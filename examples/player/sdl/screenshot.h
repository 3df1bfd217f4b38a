/* The whole window's picture, as a file. */
#ifndef PLAYER_SCREENSHOT_H
#define PLAYER_SCREENSHOT_H

#include "../view.h"

/* Needs no display. `size` is the window's, in points. */
tas_status view_save_png(const session *session, const panels *panels, vec2 size, const char *path);

#endif
