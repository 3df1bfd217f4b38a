/* The states that a runner can go back to: the origin, and a history whenever one fits. */
#ifndef TAS_RUNNER_GREENZONE_H
#define TAS_RUNNER_GREENZONE_H

#include "history/cache.h"

typedef struct tas_greenzone {
    tas_history_desc desc;
    tas_snapshot *origin;       /* state 0, outside the budget */
    tas_snapshot *first_origin; /* the one that it was made with, which may still be `origin` */
    tas_history *history;       /* null while the budget has no room for one */
    unsigned pause;             /* stores to skip, since the budget has refused the last */
    unsigned next_pause;
    size_t state_size; /* as of the latest store or hash */
} tas_greenzone;

/* Takes the live state, which the caller has attached, as the origin. Release it even if this
 * fails. */
tas_status tas_greenzone_init(tas_greenzone *zone, const tas_history_desc *desc);
void tas_greenzone_release(tas_greenzone *zone);

/* Forgets every state, and takes over `origin`, which is of the live state. */
void tas_greenzone_restart(tas_greenzone *zone, tas_snapshot *origin);

void tas_greenzone_set_budget(tas_greenzone *zone, size_t budget);

/* A hash that is worth having, but not worth failing for. */
typedef struct tas_optional_hash {
    bool known;
    uint64_t value;
} tas_optional_hash;

/* Caches the live state if it can, and unless `hash` is null, hashes it on the same comparison.
 * Lack of budget or memory is no failure, for this or for hashing alone. */
tas_status tas_greenzone_keep(tas_greenzone *zone, tas_keeping *keeping, tas_optional_hash *hash);
tas_status tas_greenzone_store(tas_greenzone *zone, tas_frame frame, tas_optional_hash *hash);
tas_status tas_greenzone_try_hash(tas_greenzone *zone, tas_optional_hash *hash);
tas_status tas_greenzone_hash(tas_greenzone *zone, uint64_t *out);

void tas_greenzone_drop_after(tas_greenzone *zone, tas_frame frame);

/* Whether the history holds `frame`. */
bool tas_greenzone_cached(const tas_greenzone *zone, tas_frame frame);

/* The nearest state at or before `frame`: 0 at worst. The second leaves out passing frames. */
tas_frame tas_greenzone_nearest(const tas_greenzone *zone, tas_frame frame);
tas_frame tas_greenzone_nearest_lasting(const tas_greenzone *zone, tas_frame frame);
tas_status tas_greenzone_restore(tas_greenzone *zone, tas_frame frame, tas_frame *got);

void tas_greenzone_get_stats(const tas_greenzone *zone, tas_history_stats *out);

#endif
