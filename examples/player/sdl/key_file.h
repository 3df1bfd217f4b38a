/* The keys that a person has changed, as an INI file: [player] has the commands', and a section
 * named for each game has that game's. A later line overrules an earlier one. */
#ifndef PLAYER_KEY_FILE_H
#define PLAYER_KEY_FILE_H

#include "../keymap.h"

/* Applies every sound line, and fails naming the first that is not. A missing file is no fault. */
tas_status key_file_read(const char *path, keymap *map);
/* Appends an entry's keys, so that all that a person wrote there stays. */
tas_status key_file_append(const char *path, const keymap *map, size_t entry);

#endif
