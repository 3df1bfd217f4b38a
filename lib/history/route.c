#include "history/route.h"

#include "base/bits.h"
#include "base/error.h"

/* Costs are roughly bytes decompressed. */
enum {
    KEYFRAME_COST = 4096,
    SMALLEST_SHARE = 8192
};

typedef struct route {
    size_t start; /* a segment's index */
    bool from_keyframe;
    uint64_t cost;
} route;

static uint64_t crossing_cost(const tas_segment *segment, size_t from, size_t to) {
    if (from == to) {
        return 0;
    }
    if (tas_segment_is_sealed(segment)) {
        return tas_unsealer_cost(segment->unsealer, &segment->sealed, from, to);
    }
    return (tas_deltas_start(&segment->deltas, tas_max(from, to)) -
            tas_deltas_start(&segment->deltas, tas_min(from, to))) /
           4;
}

static void consider(route *best, size_t start, bool from_keyframe, uint64_t cost) {
    if (cost < best->cost) {
        *best = (route){start, from_keyframe, cost};
    }
}

/* Looks along the run in one direction, for as long as a better start could turn up. */
static void search(const tas_segments *list, size_t index, size_t position, bool later,
                   route *best) {
    for (uint64_t cost = 0; cost < best->cost;) {
        const tas_segment *segment = list->items[index];
        tas_frame shadow = list->shadow_frame;
        if (shadow != TAS_NO_FRAME && tas_segment_distance(segment, shadow) == 0) {
            size_t at = tas_segment_position(segment, shadow);
            consider(best, index, false, cost + crossing_cost(segment, at, position));
        }
        if (segment->keyframe) {
            uint64_t load =
                KEYFRAME_COST + (uint64_t)segment->keyframe->page_count * TAS_PAGE_SIZE / 2;
            consider(best, index, true, cost + load + crossing_cost(segment, 0, position));
        }
        if (later ? index + 1 == list->count || !list->items[index + 1]->joined
                  : !segment->joined) {
            return;
        }
        cost += crossing_cost(segment, later ? segment->steps : 0, position);
        index = later ? index + 1 : index - 1;
        position = later ? 0 : list->items[index]->steps;
    }
}

static route find_route(const tas_segments *list, tas_frame frame) {
    size_t index = tas_segments_through(list, frame) - 1;
    size_t position = tas_segment_position(list->items[index], frame);
    route best = {index, false, UINT64_MAX};
    search(list, index, position, false, &best);
    search(list, index, position, true, &best);
    return best;
}

/* Takes the shadow, which is in the segment, as near to `frame` as the segment goes. */
static tas_status cross(tas_segments *list, tas_segment *segment, tas_frame frame) {
    tas_store *store = list->store;
    size_t at = tas_segment_position(segment, list->shadow_frame);
    size_t to = frame < segment->first ? 0 : tas_segment_position(segment, frame);
    tas_status status = TAS_OK;
    if (tas_segment_is_sealed(segment)) {
        TAS_TRY(tas_keyframes_protect_all(&store->keyframes));
        TAS_TRY(tas_segment_open(store, segment, NULL));
        tas_unsealer_move(segment->unsealer, store->shadow, at, to);
        tas_store_reserve_unsealing(store, store->unsealing_room);
        at = to;
    }
    while (at != to && status == TAS_OK) {
        bool undo = to < at;
        tas_delta delta = tas_deltas_between(&segment->deltas, at - undo, at + !undo);
        status = tas_keyframes_protect(&store->keyframes, delta);
        if (status == TAS_OK) {
            tas_delta_apply(delta, store->shadow, undo);
            at = undo ? at - 1 : at + 1;
        }
    }
    tas_segments_set_shadow(list, tas_segment_frame(segment, at));
    return status;
}

tas_status tas_route_go(tas_segments *list, tas_frame frame) {
    if (list->shadow_frame == frame) {
        return TAS_OK;
    }
    route best = find_route(list, frame);
    if (best.from_keyframe) {
        const tas_segment *start = list->items[best.start];
        TAS_TRY(tas_keyframes_protect_all(&list->store->keyframes));
        tas_keyframe_load(&list->store->keyframes, start->keyframe);
        tas_segments_set_shadow(list, start->first);
    }
    while (list->shadow_frame != frame) {
        tas_frame from = list->shadow_frame;
        TAS_TRY(cross(list, tas_segments_find(list, frame > from ? from : from - 1), frame));
    }
    return TAS_OK;
}

/* It is only a head start: where there is no room, the step that needs the work does it. */
static size_t prepare_rewind(tas_store *store, tas_segment *segment, size_t position,
                             const tas_segment *keep, size_t parts, size_t most) {
    if (!tas_segment_is_sealed(segment) || position == 0 ||
        tas_segment_open(store, segment, keep) != TAS_OK) {
        return 0;
    }
    size_t left = tas_unsealer_unready(segment->unsealer);
    if (left > 0) {
        tas_unsealer_prepare_rewind(segment->unsealer, position,
                                    most ? most : tas_max(left / parts + 1, SMALLEST_SHARE));
        tas_store_reserve_unsealing(store, store->unsealing_room);
    }
    return left;
}

bool tas_route_look_behind(tas_segments *list, size_t most) {
    size_t index = tas_segments_through(list, list->shadow_frame) - 1;
    tas_segment *here = list->items[index];
    tas_segment *behind = here->joined ? list->items[index - 1] : here;
    size_t position = tas_segment_position(here, list->shadow_frame);
    if (prepare_rewind(list->store, here, position, behind, 1, most) > 0 && most > 0) {
        return true;
    }
    return behind != here &&
           prepare_rewind(list->store, behind, behind->steps, here, position + 1, most) > 0;
}
