/* A match in a window. It has no timeline, and so none of the player's panels. */
#ifndef NET_SCREEN_H
#define NET_SCREEN_H

#include "referee.h"

/* Runs until the window is closed, or with --frames, until the match is over. */
tas_status screen_run(referee *judge);

#endif
