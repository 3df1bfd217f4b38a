/* The documents that undo and redo lead to. */
#ifndef TAS_MOVIE_UNDO_H
#define TAS_MOVIE_UNDO_H

#include "movie/document.h"

enum {
    TAS_UNDO_LIMIT = 10000 /* steps; past it, the oldest is forgotten */
};

typedef struct tas_undo_step {
    struct tas_undo_step *older;
    struct tas_undo_step *newer;
    tas_document document;
} tas_undo_step;

/* One chain of steps, those that can be undone before those that can be redone. */
typedef struct tas_undo {
    tas_memory *memory;
    tas_undo_step *oldest;
    tas_undo_step *latest; /* the next to be undone, or null */
    size_t count;          /* of those that can be undone */
} tas_undo;

/* Takes over `step`, which comes from `memory` and holds the document as it was before an edit.
 * Forgets what could be redone. */
void tas_undo_push(tas_undo *undo, tas_undo_step *step);

/* The step that can be redone next, or null. */
tas_undo_step *tas_undo_next(const tas_undo *undo);

/* These pass a step, which must exist, and trade `document` for its own. They return the step's,
 * which is then the one that was left. */
const tas_document *tas_undo_back(tas_undo *undo, tas_document *document);
const tas_document *tas_undo_forward(tas_undo *undo, tas_document *document);

void tas_undo_clear(tas_undo *undo);

#endif
