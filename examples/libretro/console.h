/* The open core as a game for the player. */
#ifndef LIBRETRO_CONSOLE_H
#define LIBRETRO_CONSOLE_H

#include "player/game.h"

/* Valid until the host closes. */
game console_game(const char *rom_path);

#endif
