/* Keys as the keymap spells them: SDL's names, but for the marks that its lists and files use. */
#ifndef PLAYER_KEY_NAMES_H
#define PLAYER_KEY_NAMES_H

#include "../keymap.h"

#include <SDL.h>

#define COMMAND_KEY (KMOD_CTRL | KMOD_GUI)

/* The player's commands go by the letter on a key, and the game's controls by its place. */
key_text key_chord(SDL_Keycode key, unsigned modifiers);
key_text key_place(SDL_Scancode place);
SDL_Scancode key_place_named(const char *name);

/* Spells a person's list, such as "ctrl + s, f5", as the keymap does. */
tas_status key_read_list(const char *list, bool places, key_text *out);

#endif
