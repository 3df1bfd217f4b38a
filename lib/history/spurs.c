#include "history/spurs.h"

#include "base/error.h"

enum {
    MOST_SPURS = 64,
    SPURS_SHARE = 4 /* of the budget */
};

static size_t count_through(const tas_spurs *spurs, tas_frame frame) {
    size_t count = spurs->count;
    while (count > 0 && spurs->items[count - 1].frame > frame) {
        count--;
    }
    return count;
}

const tas_spur *tas_spurs_find(const tas_spurs *spurs, tas_frame frame) {
    size_t count = count_through(spurs, frame);
    return count > 0 ? &spurs->items[count - 1] : NULL;
}

void tas_spurs_keep(tas_spurs *spurs, const tas_segments *list, tas_frame first, tas_frame last) {
    size_t kept = 0;
    tas_frame held = TAS_NO_FRAME;
    for (size_t i = 0; i < spurs->count; i++) {
        tas_spur *spur = &spurs->items[i];
        held = spur->base == held ? held : tas_segments_nearest(list, spur->base);
        if (spur->frame >= first && spur->frame <= last && held == spur->base) {
            spurs->items[kept++] = *spur;
        } else {
            tas_store_recycle(list->store, &spur->delta);
        }
    }
    spurs->count = kept;
}

void tas_spurs_release(tas_spurs *spurs, tas_store *store) {
    for (size_t i = 0; i < spurs->count; i++) {
        tas_buffer_release(&spurs->items[i].delta, &store->recent_memory);
    }
    tas_free(&store->recent_memory, spurs->items, spurs->capacity * sizeof *spurs->items);
    *spurs = (tas_spurs){0};
}

static bool is_crowded(const tas_spurs *spurs, size_t room) {
    size_t size = 0;
    for (size_t i = 0; i < spurs->count; i++) {
        size += spurs->items[i].delta.capacity;
    }
    return spurs->count == MOST_SPURS || size > room;
}

tas_status tas_spurs_add(tas_spurs *spurs, tas_segments *list, tas_frame frame,
                         tas_effort *effort) {
    tas_store *store = list->store;
    size_t room = tas_store_spendable(store) / SPURS_SHARE;
    while (is_crowded(spurs, room)) {
        tas_frame first = spurs->items[0].frame;
        tas_frame last = spurs->items[spurs->count - 1].frame;
        bool first_is_farther = frame - first > last - frame;
        tas_spurs_keep(spurs, list, first + first_is_farther, last - !first_is_farther);
    }
    TAS_TRY(TAS_GROW(&store->recent_memory, spurs->items, spurs->capacity, spurs->count + 1));
    tas_spur spur = {.frame = frame, .base = list->shadow_frame};
    tas_store_reuse(store, &spur.delta);
    tas_status status =
        tas_delta_take(store->shadow, false, room, &spur.delta, &store->recent_memory);
    if (status != TAS_OK) {
        tas_store_recycle(store, &spur.delta);
        return status;
    }
    for (size_t i = 0; i < store->shadow->region_count; i++) {
        spur.size += store->shadow->regions[i].resizes ? store->shadow->regions[i].live_size : 0;
    }
    *effort = tas_effort_of_scan(store->shadow, tas_delta_in(&spur.delta, 0, spur.delta.size));
    size_t index = count_through(spurs, frame);
    memmove(spurs->items + index + 1, spurs->items + index,
            (spurs->count++ - index) * sizeof *spurs->items);
    spurs->items[index] = spur;
    return TAS_OK;
}
