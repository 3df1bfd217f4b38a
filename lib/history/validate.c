#include "history/holdings.h"

#define HOLDS(condition)                                                                           \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            return #condition;                                                                     \
        }                                                                                          \
    } while (0)

/* What the segments add up to. */
typedef struct totals {
    size_t sealed;
    size_t pending;
    size_t unsealers;
} totals;

static const char *segment_fault(const tas_store *store, const tas_segment *segment) {
    const tas_deltas *deltas = &segment->deltas;
    HOLDS(segment->steps <= TAS_SEGMENT_STEPS);
    HOLDS(segment->first_size <= segment->largest_size);
    HOLDS(deltas->bytes.size == tas_deltas_start(deltas, deltas->count));
    if (tas_segment_is_sealed(segment)) {
        HOLDS(deltas->count == 0 && !segment->sealer);
        HOLDS(segment->steps > 0 && segment->steps <= segment->sealed.steps);
        HOLDS(tas_unsealer_size(&segment->sealed) <= store->unsealing_room);
    } else {
        HOLDS(deltas->count == segment->steps && !segment->unsealer);
        HOLDS(segment->pending || store->window > 0 || segment->steps == 0);
    }
    HOLDS(segment->pending || tas_keyframe_is_packed(segment->keyframe));
    HOLDS(!segment->unsealer || store->unsealed[0] == segment || store->unsealed[1] == segment);
    for (size_t step = 0; step < segment->steps; step++) {
        HOLDS(tas_segment_frame(segment, step) < tas_segment_frame(segment, step + 1));
    }
    return NULL;
}

static const char *list_fault(const tas_segments *list, totals *sum) {
    tas_frame shadow = list->shadow_frame;
    HOLDS(shadow == TAS_NO_FRAME || tas_segments_nearest(list, shadow) == shadow);
    sum->sealed += list->capacity * sizeof(tas_segment *);
    bool run_is_anchored = true;
    for (size_t i = 0; i < list->count; i++) {
        const tas_segment *segment = list->items[i];
        const char *fault = segment_fault(list->store, segment);
        if (fault) {
            return fault;
        }
        tas_frame previous = i > 0 ? tas_segment_last(list->items[i - 1]) : TAS_NO_FRAME;
        HOLDS(segment->joined ? previous == segment->first : previous < segment->first);
        HOLDS(i == 0 || list->items[i - 1]->first < segment->first);
        HOLDS(segment->joined || run_is_anchored);
        run_is_anchored = (segment->joined && run_is_anchored) || segment->keyframe ||
                          (shadow != TAS_NO_FRAME && tas_segment_distance(segment, shadow) == 0);
        sum->sealed += sizeof *segment + tas_sealed_size(&segment->sealed) +
                       segment->offset_capacity * sizeof *segment->offsets;
        sum->pending += segment->pending;
        sum->unsealers += segment->unsealer != NULL;
    }
    HOLDS(run_is_anchored);
    return NULL;
}

static const char *store_fault(const tas_store *store, totals sum) {
    const tas_memory *memory = store->memory;
    for (const tas_segment *each = store->pending; each; each = each->next_pending) {
        sum.pending--;
    }
    HOLDS(sum.pending == 0);
    HOLDS(sum.unsealers == (size_t)(store->unsealed[0] != NULL) + (store->unsealed[1] != NULL));
    HOLDS(sum.sealed == store->sealed_memory.used);
    HOLDS(store->unsealing_reserved + store->unsealed_memory.used >= store->unsealing_room);
    HOLDS(memory->reserved == store->unsealing_reserved + store->keyframes.pages.borrowed_size);
    HOLDS(memory->used + memory->reserved <= memory->limit);
    size_t stored = 0;
    for (size_t i = 0; i <= store->shadow->region_count; i++) {
        HOLDS(store->stored_by_region[i] <= memory->used);
        stored += store->stored_by_region[i];
    }
    HOLDS(stored <= tas_store_evictable(store));
    return NULL;
}

const char *tas_holdings_find_fault(const tas_holdings *held) {
    totals sum = {0};
    const char *fault = list_fault(&held->segments, &sum);
    for (size_t i = 0; !fault && i < held->shelf_count; i++) {
        HOLDS(held->shelves[i].shadow_frame == TAS_NO_FRAME);
        fault = list_fault(&held->shelves[i], &sum);
    }
    for (size_t i = 0; !fault && i < held->spurs.count; i++) {
        const tas_spur *spur = &held->spurs.items[i];
        HOLDS(i == 0 || spur[-1].frame < spur->frame);
        HOLDS(spur->base < spur->frame);
        HOLDS(tas_segments_nearest(&held->segments, spur->base) == spur->base);
    }
    return fault ? fault : store_fault(&held->store, sum);
}
