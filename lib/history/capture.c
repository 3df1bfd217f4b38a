#include "history/capture.h"

#include "base/bits.h"
#include "base/error.h"
#include "history/route.h"

enum {
    /* A seek decodes a whole segment, so these bound its time. */
    SEGMENT_CHANGED_BYTES = 768 << 10,
    FEWEST_STEPS = 8,
    SEGMENT_SHARE = 8,      /* a segment's deltas take at most this fraction of the budget */
    BUDGET_PER_STEP = 2048, /* so that the sealer's tables fit a small budget too */
    KEYFRAME_STEPS = 4096,  /* the most between keyframes */
    WAITING_PAGES_SHARE = 4
};

static bool is_full(const tas_store *store, const tas_segment *segment) {
    size_t spendable = tas_store_spendable(store);
    size_t steps = store->window ? store->window : spendable / BUDGET_PER_STEP;
    return segment->deltas.bytes.size > spendable / SEGMENT_SHARE ||
           (segment->steps >= FEWEST_STEPS &&
            (segment->steps >= tas_min(steps, TAS_SEGMENT_STEPS) ||
             segment->deltas.changed_bytes >= SEGMENT_CHANGED_BYTES));
}

/* A keyframe is due at the start of this segment if its run has none before, or once crossing the
 * segments since the last costs about what it would. It serves the segments on both sides, so every
 * other one is enough; but dense regions are sealed from the keyframe at their start. */
static bool keyframe_is_due(const tas_segments *list, size_t index) {
    size_t stale = tas_keyframes_stale_size(&list->store->keyframes);
    size_t crossed = 0;
    size_t steps = 0;
    for (bool may_be_due = false; list->items[index]->joined; may_be_due = true) {
        const tas_segment *segment = list->items[--index];
        const tas_deltas *deltas = &segment->deltas;
        crossed += deltas->changed_bytes + segment->sealed.stream_size;
        steps += segment->steps;
        may_be_due |= tas_lines_are_dense(deltas->changed_lines, deltas->changed_bytes, steps);
        if ((may_be_due && crossed >= stale / 2) || steps >= KEYFRAME_STEPS) {
            return true;
        }
        if (segment->keyframe) {
            return false;
        }
    }
    return true;
}

static tas_status prepare_segment(tas_segments *list, tas_frame first, tas_segment **out) {
    TAS_TRY(tas_segments_reserve(list, 1));
    return tas_segment_create(list->store, first, out);
}

/* The shadow has accepted the segment's first frame. */
static void start_run(tas_segments *list, tas_segment *segment, bool keeps_later) {
    tas_segments_set_shadow(list, TAS_NO_FRAME);
    if (!keeps_later) {
        tas_segments_drop_after(list, segment->first - 1);
    }
    segment->first_size = segment->largest_size = tas_shadow_resizable_size(list->store->shadow);
    tas_segments_insert(list, segment);
    tas_segments_set_shadow(list, segment->first);
}

tas_status tas_capture_alone(tas_segments *list, tas_capture *capture) {
    tas_store *store = list->store;
    tas_segment *segment;
    TAS_TRY(tas_keyframes_protect_all(&store->keyframes));
    TAS_TRY(prepare_segment(list, capture->frame, &segment));
    for (size_t i = 0; i < store->shadow->region_count; i++) {
        tas_shadow_compare(store->shadow, i, true);
    }
    start_run(list, segment, capture->keeps_later);
    capture->effort = tas_effort_of_scan(store->shadow, (tas_delta){0});
    capture->effort.keeping = tas_effort_of_packing(tas_keyframes_stale_size(&store->keyframes));
    return TAS_OK;
}

/* A keyframe is restored without unsealing anything, which is worth twice the work. */
static bool try_to_stand_alone(tas_segments *list, tas_segment *scratch, tas_capture *capture) {
    uint64_t packing = tas_effort_of_packing(tas_keyframes_stale_size(&list->store->keyframes));
    tas_segment *alone;
    if (packing > 2 * capture->effort.keeping ||
        prepare_segment(list, capture->frame, &alone) != TAS_OK) {
        return false;
    }
    tas_segment_discard_step(list->store, scratch);
    if (scratch != tas_segments_find(list, scratch->first)) {
        tas_segment_destroy(list->store, scratch);
    }
    start_run(list, alone, capture->keeps_later);
    capture->effort.keeping = packing;
    return true;
}

tas_status tas_capture_step(tas_segments *list, tas_frame previous, tas_capture *capture) {
    tas_store *store = list->store;
    TAS_TRY(tas_route_go(list, previous));
    tas_segment *segment = tas_segments_find(list, previous);
    size_t position = tas_segment_position(segment, previous);
    bool is_closed =
        tas_segment_is_sealed(segment) || (position == segment->steps && is_full(store, segment));
    bool is_new = position > 0 && (is_closed || capture->frame - segment->first > UINT32_MAX);
    if (is_new) {
        TAS_TRY(prepare_segment(list, previous, &segment));
        segment->joined = true;
        position = 0;
    }
    tas_delta delta;
    size_t most = tas_store_spendable(store) / 2;
    tas_status status =
        tas_segment_begin_step(store, segment, position, capture->frame, most, &delta);
    if (status != TAS_OK) {
        if (is_new) {
            tas_segment_destroy(store, segment);
        }
        return status;
    }
    tas_costs_count(capture->costs, delta);
    capture->effort = tas_effort_of_scan(store->shadow, delta);
    if (capture->may_stand_alone && try_to_stand_alone(list, segment, capture)) {
        return TAS_OK;
    }
    tas_segments_commit_step(list, segment, position, capture->frame, capture->keeps_later);
    return TAS_OK;
}

tas_status tas_capture_finish(tas_segments *list, bool forced) {
    tas_store *store = list->store;
    size_t index = tas_segments_through(list, list->shadow_frame) - 1;
    tas_segment *segment = list->items[index];
    if (segment->steps > 0) {
        if (!forced && !is_full(store, segment)) {
            return TAS_OK;
        }
        TAS_TRY(prepare_segment(list, list->shadow_frame, &segment));
        segment->joined = true;
        tas_segments_insert(list, segment);
        index++;
    }
    if (store->window == 0 && !segment->keyframe && (forced || keyframe_is_due(list, index))) {
        size_t allowance = tas_store_spendable(store) / WAITING_PAGES_SHARE;
        TAS_TRY(tas_keyframe_take(&store->keyframes, allowance, &segment->keyframe));
        tas_segment_set_pending(store, segment, true);
    }
    return TAS_OK;
}
