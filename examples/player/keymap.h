/* Which keys do what. Its entries are the player's commands, and then the game's bindings. Each has
 * a list of chords, such as "Ctrl+Y,Ctrl+Shift+Z", whose keys go by SDL's names. */
#ifndef PLAYER_KEYMAP_H
#define PLAYER_KEYMAP_H

#include "commands.h"
#include "game.h"

#define NO_ENTRY SIZE_MAX

enum {
    KEYMAP_TEXT_SIZE = 128
};

typedef struct key_text {
    char text[KEYMAP_TEXT_SIZE];
} key_text;

typedef struct keymap {
    const game *game;
    key_text *lists;
    size_t count;
} keymap;

/* Close it even if this fails. */
tas_status keymap_open(keymap *map, const game *played);
void keymap_close(keymap *map);

/* Null for an entry that is a command. */
const game_binding *keymap_binding(const keymap *map, size_t entry);
/* What the file of keys calls an entry, and what the help does. */
const char *keymap_name(const keymap *map, size_t entry);
const char *keymap_action(const keymap *map, size_t entry);
const char *keymap_default(const keymap *map, size_t entry);
/* An entry's first chord, for a hint; empty if it has none. */
key_text keymap_first(const keymap *map, size_t entry);

/* COMMAND_NONE if the chord works none. */
player_command keymap_command(const keymap *map, const char *chord);
/* Gives an entry these chords, and takes them from the others. Returns one that lost a chord, or
 * NO_ENTRY. */
size_t keymap_bind(keymap *map, size_t entry, const char *list);

/* Takes the next chord off a list. Returns false at its end. */
bool keymap_next_chord(const char **list, key_text *chord);

#endif
