/* How plain a scene's hints have become. It changes only the picture, so it is neither state nor
 * input, and outlasts a rewind. */
#ifndef GAMESHOW_HINTS_H
#define GAMESHOW_HINTS_H

#include "scene.h"

typedef struct hint_notes {
    uint64_t attempts[HINT_LEVELS]; /* that failed, each as a digest of its clicks */
    int failures;
    int requests; /* clicks on the live reaction */
} hint_notes;

/* Call it as a failure comes on screen. One that has been seen before does not count again. */
tas_status hints_note_failure(hint_notes *notes, const show_state *show, tas_timeline *timeline);
void hints_note_request(hint_notes *notes);
/* From 0 to HINT_LEVELS - 1. */
int hints_level(const hint_notes *notes, const show_state *show);

#endif
