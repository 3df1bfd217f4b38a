/* The history as a runner uses it: a cache of frames that it can simulate again. */
#ifndef TAS_HISTORY_CACHE_H
#define TAS_HISTORY_CACHE_H

#include "history/effort.h"

#include <tasline/history.h>

enum {
    TAS_LEAST_DEFAULT_BUDGET = 64 << 20
};

/* As tas_history_create(), for a state that the caller has attached and will detach.
 * tas_history_destroy() frees it. */
tas_status tas_history_create_cache(const tas_history_desc *desc, tas_history **out);

/* Forgets frames until they fit. After TAS_ERROR_BUDGET, it is only fit to be destroyed. */
tas_status tas_history_set_budget(tas_history *history, size_t budget);

/* How to cache a frame. All zero but for `frame`, it is a lasting step from any distance. */
typedef struct tas_keeping {
    tas_frame frame;
    /* It is needed only while the playhead is near. Any frame within a segment is kept that way. */
    bool is_passing;
    /* If this is not zero, passing frames before `keep_from` or after this go. */
    tas_frame keep_to;
    tas_frame keep_from;
    /* If this is not zero, a lasting frame further than this from the one before is a keyframe; if
     * it is more than 1, so is one whose delta is no cheaper. */
    tas_frame longest_step;

    /* These are filled in. */
    bool was_added;
    tas_effort effort;
} tas_keeping;

/* Caches the live state, keeping later frames unless there is a window. If the frame is held, it
 * only moves the playhead there. `hash` may be null. */
tas_status tas_history_store(tas_history *history, tas_keeping *keeping, uint64_t *hash);

/* Does the share of sealing that falls to a frame that was added, and returns its effort. */
uint64_t tas_history_catch_up(tas_history *history);

/* tas_state_hash(), which may evict to make room. */
tas_status tas_history_hash(tas_history *history, uint64_t *hash);

/* As tas_history_nearest(), without the passing frames. */
tas_frame tas_history_nearest_lasting(const tas_history *history, tas_frame frame);

/* Forgets the frames after `frame`. It cannot fail, and costs nothing if there are none. */
void tas_history_drop_after(tas_history *history, tas_frame frame);

/* The same, but what it can of them takes the place of whatever was on a shelf, from which eviction
 * takes first. Shelves count from 0. */
void tas_history_shelve_after(tas_history *history, tas_frame frame, size_t shelf);

/* Takes back from a shelf the frames up to `last`, which follow from the inputs again. */
void tas_history_unshelve(tas_history *history, size_t shelf, tas_frame last);
bool tas_history_shelf_is_empty(const tas_history *history, size_t shelf);

/* Names the first invariant that does not hold, or gives null. It is for tests. */
const char *tas_history_find_fault(const tas_history *history);

#endif
