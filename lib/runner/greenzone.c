#include "runner/greenzone.h"

#include "base/error.h"
#include "history/cache.h"
#include "state/attach.h"

enum {
    LONGEST_PAUSE = 63, /* a try costs a save of the state, so tries thin out to one a second */
    LEAST_DEFAULT_BUDGET = 64 << 20
};

static void give_up_history(tas_greenzone *zone) {
    if (zone->history) {
        tas_history_stats stats;
        tas_history_get_stats(zone->history, &stats);
        zone->budget = stats.budget;
        tas_history_destroy(zone->history);
        zone->history = NULL;
    }
    tas_state_release_working_set(zone->desc.state);
    zone->pause = zone->next_pause;
    zone->next_pause = zone->pause < LONGEST_PAUSE ? zone->pause * 2 + 1 : LONGEST_PAUSE;
}

/* Whether a call that gave `status` is worth repeating, now without a budget. */
static bool lift_budget(tas_greenzone *zone, tas_status status) {
    if (status != TAS_ERROR_BUDGET || !zone->history) {
        return false;
    }
    give_up_history(zone);
    return true;
}

tas_status tas_greenzone_init(tas_greenzone *zone, const tas_history_desc *desc) {
    *zone = (tas_greenzone){
        .desc = *desc,
        .budget = desc->budget ? desc->budget : LEAST_DEFAULT_BUDGET,
    };
    TAS_TRY(tas_snapshot_take(desc->state, &zone->origin));
    zone->first_origin = zone->origin;
    return tas_greenzone_store(zone, 0, &(tas_optional_hash){0});
}

static void forget_states(tas_greenzone *zone) {
    tas_history_destroy(zone->history);
    zone->history = NULL;
    if (zone->origin != zone->first_origin) {
        tas_snapshot_destroy(zone->origin);
    }
}

void tas_greenzone_restart(tas_greenzone *zone, tas_snapshot *origin) {
    forget_states(zone);
    zone->origin = origin;
    zone->pause = zone->next_pause = 0;
    (void)tas_greenzone_store(zone, 0, &(tas_optional_hash){0});
}

void tas_greenzone_release(tas_greenzone *zone) {
    forget_states(zone);
    tas_snapshot_destroy(zone->first_origin);
    *zone = (tas_greenzone){0};
}

static bool is_shortage(tas_status status) {
    return status == TAS_ERROR_BUDGET || status == TAS_ERROR_MEMORY;
}

static void measure_state(tas_greenzone *zone) {
    const tas_shadow *shadow = tas_state_shadow(zone->desc.state);
    size_t size = 0;
    for (size_t i = 0; i < shadow->region_count; i++) {
        size += shadow->regions[i].live_size;
    }
    zone->state_size = size;
}

tas_status tas_greenzone_try_hash(tas_greenzone *zone, tas_optional_hash *hash) {
    tas_status status = tas_greenzone_hash(zone, &hash->value);
    hash->known = status == TAS_OK;
    if (hash->known) {
        measure_state(zone);
    }
    if (!zone->history) {
        tas_state_release_working_set(zone->desc.state); /* no budget has room for it */
    }
    return is_shortage(status) ? TAS_OK : status;
}

static tas_status store(tas_greenzone *zone, tas_frame frame, tas_optional_hash *hash) {
    tas_status status = TAS_OK;
    if (!zone->history) {
        if (zone->pause > 0) {
            zone->pause--;
            return TAS_OK;
        }
        tas_state_release_working_set(zone->desc.state);
        status = tas_history_create_cache(&zone->desc, &zone->history);
    }
    if (status == TAS_OK) {
        status = tas_history_store(zone->history, frame, hash ? &hash->value : NULL);
    }
    if (status == TAS_OK) {
        zone->next_pause = 0;
        if (hash) {
            hash->known = true;
            measure_state(zone);
        }
    } else if (status == TAS_ERROR_BUDGET || !zone->history) {
        give_up_history(zone);
    }
    return is_shortage(status) ? TAS_OK : status;
}

tas_status tas_greenzone_store(tas_greenzone *zone, tas_frame frame, tas_optional_hash *hash) {
    TAS_TRY(store(zone, frame, hash));
    return hash && !hash->known ? tas_greenzone_try_hash(zone, hash) : TAS_OK;
}

bool tas_greenzone_wants(const tas_greenzone *zone, tas_frame frame) {
    return !zone->history || tas_history_wants(zone->history, frame);
}

void tas_greenzone_drop_after(tas_greenzone *zone, tas_frame frame) {
    if (zone->history) {
        tas_history_drop_after(zone->history, frame);
    }
}

static tas_frame nearest_cached(const tas_greenzone *zone, tas_frame frame) {
    return zone->history ? tas_history_nearest(zone->history, frame) : TAS_NO_FRAME;
}

bool tas_greenzone_cached(const tas_greenzone *zone, tas_frame frame) {
    return frame >= 0 && nearest_cached(zone, frame) == frame;
}

tas_frame tas_greenzone_nearest(const tas_greenzone *zone, tas_frame frame) {
    tas_frame nearest = nearest_cached(zone, frame);
    return nearest == TAS_NO_FRAME ? 0 : nearest;
}

tas_status tas_greenzone_restore(tas_greenzone *zone, tas_frame frame, tas_frame *got) {
    if (nearest_cached(zone, frame) != TAS_NO_FRAME) {
        tas_status status = tas_history_restore(zone->history, frame, got);
        if (status != TAS_ERROR_MISSING && !lift_budget(zone, status)) {
            return status;
        }
    }
    *got = 0;
    return tas_greenzone_restore_snapshot(zone, zone->origin);
}

tas_status tas_greenzone_hash(tas_greenzone *zone, uint64_t *out) {
    tas_status status = tas_state_hash(zone->desc.state, out);
    return lift_budget(zone, status) ? tas_state_hash(zone->desc.state, out) : status;
}

tas_status tas_greenzone_take_snapshot(tas_greenzone *zone, tas_snapshot **out) {
    tas_status status = tas_snapshot_take(zone->desc.state, out);
    return lift_budget(zone, status) ? tas_snapshot_take(zone->desc.state, out) : status;
}

tas_status tas_greenzone_restore_snapshot(tas_greenzone *zone, const tas_snapshot *snapshot) {
    tas_state *state = zone->desc.state;
    tas_status status = tas_state_restore_snapshot(state, snapshot);
    return lift_budget(zone, status) ? tas_state_restore_snapshot(state, snapshot) : status;
}

void tas_greenzone_get_stats(const tas_greenzone *zone, tas_history_stats *out) {
    if (zone->history) {
        tas_history_get_stats(zone->history, out);
    } else {
        *out = (tas_history_stats){.budget = zone->budget};
    }
}
