/* The futures that edits have abandoned. Their frames lie on the history's shelves, and come back
 * when the inputs do: after an undo, or a return to a branch. */
#ifndef TAS_TIMELINE_FUTURES_H
#define TAS_TIMELINE_FUTURES_H

#include "movie/log.h"
#include "runner/runner.h"

/* It starts zeroed. */
typedef struct tas_futures {
    struct tas_future *items; /* one for each shelf */
    size_t count;
    uint64_t abandoned; /* how many ever were */
} tas_futures;

/* Shelves the frames after `frame`, which followed from `inputs`, if they are worth it. */
void tas_futures_abandon(tas_futures *futures, tas_runner *runner, tas_frame frame,
                         const tas_log *inputs);

/* Takes back all that follow from `inputs`. */
void tas_futures_revive(tas_futures *futures, tas_runner *runner, const tas_log *inputs);

/* Forgets them all. */
void tas_futures_release(tas_futures *futures, tas_runner *runner);

#endif
