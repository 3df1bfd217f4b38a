/* Chooses a journal for this run. Each has a lock that ends with its process, so a journal whose
 * lock is free was left behind, and two running copies never share one. */
#ifndef PLAYER_AUTOSAVE_H
#define PLAYER_AUTOSAVE_H

#include <stdbool.h>
#include <stdint.h>

enum {
    AUTOSAVE_PATH_SIZE = 1024
};

typedef struct autosave {
    bool claimed;
    intptr_t lock;
    char path[AUTOSAVE_PATH_SIZE];
} autosave;

/* The files are `stem`-1.tasl and so on. If `to_recover`, it prefers a journal that was left
 * behind, and otherwise it avoids them. Returns whether it got one. */
bool autosave_claim(autosave *autosave, const char *stem, bool to_recover);
/* Renames what was left in the claimed journal, so that declining it by mistake loses nothing. */
void autosave_set_aside(const autosave *autosave);
void autosave_release(autosave *autosave, bool keep_journal);

bool file_exists(const char *path);

#endif
