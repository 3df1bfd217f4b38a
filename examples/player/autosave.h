/* The journals of one game: STEM-1.tasl and so on. STEM-1.path names the movie that one belongs to.
 * STEM-1.lock is locked by the process that holds it, so a journal whose lock is free was left
 * behind, and two running copies never share one. */
#ifndef PLAYER_AUTOSAVE_H
#define PLAYER_AUTOSAVE_H

#include "disk.h"

typedef struct autosave {
    bool held;
    intptr_t lock;
    disk_path base; /* STEM-1 */
    disk_path path;
    disk_path movie; /* empty for one that has no file yet */
} autosave;

/* Takes a number that has no journal. Returns whether it could. */
bool autosave_begin(autosave *out, const char *stem, const char *movie);
/* Takes the latest journal that was left behind for `movie`, or if that is null, for any. Returns
 * how many there are. */
size_t autosave_find(autosave *out, const char *stem, const char *movie);

typedef enum autosave_fate {
    AUTOSAVE_KEEP,      /* to be offered again */
    AUTOSAVE_SET_ASIDE, /* as STEM-1-old.tasl, so that declining it by mistake loses nothing */
    AUTOSAVE_DELETE
} autosave_fate;

/* Does nothing to one that is not held. */
void autosave_release(autosave *journal, autosave_fate fate);

#endif
