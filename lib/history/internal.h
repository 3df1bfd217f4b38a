/* The history's insides.
 *
 * It is a list of segments in frame order. Joined segments form a run, through which the shadow
 * can move either way. A run is worth keeping while it has an anchor: a keyframe, or the shadow.
 *
 * Any allocation may evict. Across one, hold only pinned segments, and no index into the list. */
#ifndef TAS_HISTORY_INTERNAL_H
#define TAS_HISTORY_INTERNAL_H

#include "history/cache.h"
#include "history/sealer.h"
#include "history/segment.h"
#include "history/unsealer.h"
#include "state/attach.h"

enum {
    TAS_UNSEALERS = 2 /* the playhead's segment, and the next one that a rewind will need */
};

struct tas_history {
    tas_state *state;
    tas_shadow *shadow;
    bool is_cache;
    bool budget_follows_state;
    uint32_t window;

    tas_memory *memory; /* the state's working memory, of which the others count a share */
    tas_memory sealed_memory;
    tas_memory recent_memory;

    tas_segment **segments;
    size_t segment_count;
    size_t segment_capacity;
    tas_segment *pending;

    tas_frame shadow_frame; /* the held frame that the shadow equals, or TAS_NO_FRAME */
    tas_frame playhead;
    size_t usual_delta_size;
    size_t dense_streak; /* how many steps in a row changed nearly everywhere */

    tas_codec codec;
    tas_keyframes keyframes;
    tas_sealer sealer;
    tas_segment *sealing;
    double packing_ratios[TAS_ORDER_COUNT]; /* of the latest segment sealed in each order */
    unsigned seal_count;
    size_t trial_eighths;
    size_t trial_warm_up;
    tas_unsealer unsealers[TAS_UNSEALERS];
};

size_t tas_history_state_size(const tas_history *history);

/* index.c: the list of segments. */

/* How many segments start at or before `frame`; the last of them has the nearest held frame. */
size_t tas_index_count_through(const tas_history *history, tas_frame frame);
tas_segment *tas_index_find(const tas_history *history, tas_frame frame);
/* A new segment, with room for it in the list. Insert it or free it. */
tas_status tas_index_prepare(tas_history *history, tas_frame first, tas_segment **out);
void tas_index_insert(tas_history *history, tas_segment *segment);
void tas_index_free(tas_history *history, tas_segment *segment);
void tas_index_remove(tas_history *history, size_t begin, size_t end);
/* Cuts a segment down to `steps` steps, and parts it from the next. */
void tas_index_shorten(tas_history *history, size_t index, size_t steps);
/* Forgets the frames after `frame`. */
void tas_index_truncate(tas_history *history, tas_frame frame);
/* Removes the run around a segment if it has no anchor. */
void tas_index_prune(tas_history *history, size_t index);

/* budget.c: what to forget. */

/* The part of the budget that the working set leaves for frames. */
size_t tas_budget_spendable(const tas_history *history);
size_t tas_budget_limit(const tas_history *history);
void tas_budget_reclaim(void *owner, size_t size);
/* Keeps only a segment's keyframe. */
void tas_budget_strip(tas_history *history, size_t index);
/* tas_keyframes_protect(), but where the budget refuses, it gives up the basis instead. */
tas_status tas_budget_protect(tas_history *history, const tas_changes *changes);

/* travel.c: moving the shadow. */

/* To the nearest frame at or before `frame` that can be reached; TAS_ERROR_MISSING for none. */
tas_status tas_travel_to(tas_history *history, tas_frame frame);
/* Whether the shadow can get to this held frame by recent deltas alone. */
bool tas_travel_is_short(const tas_history *history, tas_frame frame);
/* Does a share of the unsealing that further steps back will need. */
void tas_travel_look_behind(tas_history *history);

/* upkeep.c: sealing and packing, spread over frames. */

void tas_upkeep_add(tas_history *history, tas_segment *segment);
/* Stops sealing and unsealing a segment that is about to change. */
void tas_upkeep_interrupt(tas_history *history, const tas_segment *segment);
void tas_upkeep_remove(tas_history *history, tas_segment *segment);
/* Whether a runner does better to simulate these frames again than to have them sealed. */
bool tas_upkeep_changes_are_dense(const tas_history *history, const tas_changes *changes);
bool tas_upkeep_is_dense(const tas_history *history, const tas_segment *segment);
void tas_upkeep_do_share(tas_history *history);
tas_status tas_upkeep_do_all(tas_history *history);

#endif
