#include "runner/greenzone.h"

#include "base/error.h"
#include "state/attach.h"

enum {
    LONGEST_PAUSE = 63 /* a try costs a save of the state, so tries thin out to one a second */
};

tas_status tas_greenzone_init(tas_greenzone *zone, const tas_history_desc *desc) {
    *zone = (tas_greenzone){.desc = *desc};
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

void tas_greenzone_set_budget(tas_greenzone *zone, size_t budget) {
    zone->desc.budget = budget;
    zone->pause = zone->next_pause = 0;
    if (zone->history && tas_history_set_budget(zone->history, budget) != TAS_OK) {
        tas_history_destroy(zone->history);
        zone->history = NULL;
    }
}

static void measure_state(tas_greenzone *zone) {
    const tas_shadow *shadow = tas_state_shadow(zone->desc.state);
    size_t size = 0;
    for (size_t i = 0; i < shadow->region_count; i++) {
        size += shadow->regions[i].live_size;
    }
    zone->state_size = size;
}

tas_status tas_greenzone_hash(tas_greenzone *zone, uint64_t *out) {
    return zone->history ? tas_history_hash(zone->history, out)
                         : tas_state_hash(zone->desc.state, out);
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
    return status == TAS_ERROR_MEMORY ? TAS_OK : status;
}

static tas_status keep(tas_greenzone *zone, tas_keeping *keeping, tas_optional_hash *hash) {
    if (zone->pause > 0) {
        zone->pause--;
        return TAS_OK;
    }
    tas_status status = TAS_OK;
    if (!zone->history) {
        tas_state_release_working_set(zone->desc.state);
        status = tas_history_create_cache(&zone->desc, &zone->history);
    }
    if (status == TAS_OK) {
        status = tas_history_store(zone->history, keeping, hash ? &hash->value : NULL);
    }
    if (status == TAS_OK) {
        zone->next_pause = 0;
        measure_state(zone);
        if (hash) {
            hash->known = true;
        }
    } else if (!zone->history || (status == TAS_ERROR_BUDGET && !keeping->is_passing)) {
        zone->pause = zone->next_pause;
        zone->next_pause = zone->pause < LONGEST_PAUSE ? zone->pause * 2 + 1 : LONGEST_PAUSE;
    }
    return status == TAS_ERROR_BUDGET || status == TAS_ERROR_MEMORY ? TAS_OK : status;
}

tas_status tas_greenzone_keep(tas_greenzone *zone, tas_keeping *keeping, tas_optional_hash *hash) {
    TAS_TRY(keep(zone, keeping, hash));
    return hash && !hash->known ? tas_greenzone_try_hash(zone, hash) : TAS_OK;
}

tas_status tas_greenzone_store(tas_greenzone *zone, tas_frame frame, tas_optional_hash *hash) {
    return tas_greenzone_keep(zone, &(tas_keeping){.frame = frame}, hash);
}

void tas_greenzone_drop_after(tas_greenzone *zone, tas_frame frame) {
    if (zone->history) {
        tas_history_drop_after(zone->history, frame);
    }
}

bool tas_greenzone_cached(const tas_greenzone *zone, tas_frame frame) {
    return frame >= 0 && tas_history_nearest(zone->history, frame) == frame;
}

tas_frame tas_greenzone_nearest(const tas_greenzone *zone, tas_frame frame) {
    tas_frame nearest = tas_history_nearest(zone->history, frame);
    return nearest == TAS_NO_FRAME ? 0 : nearest;
}

tas_frame tas_greenzone_nearest_lasting(const tas_greenzone *zone, tas_frame frame) {
    tas_frame nearest = zone->history ? tas_history_nearest_lasting(zone->history, frame) : 0;
    return nearest == TAS_NO_FRAME ? 0 : nearest;
}

tas_status tas_greenzone_restore(tas_greenzone *zone, tas_frame frame, tas_frame *got) {
    if (tas_history_nearest(zone->history, frame) != TAS_NO_FRAME) {
        return tas_history_restore(zone->history, frame, got);
    }
    *got = 0;
    return tas_state_restore_snapshot(zone->desc.state, zone->origin);
}

void tas_greenzone_get_stats(const tas_greenzone *zone, tas_history_stats *out) {
    tas_history_get_stats(zone->history, out);
    if (!zone->history) {
        out->budget = zone->desc.budget ? zone->desc.budget : TAS_LEAST_DEFAULT_BUDGET;
    }
}
