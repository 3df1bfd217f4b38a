/* Moving the shadow to a held frame by the cheapest route. */
#include "history/internal.h"

#include "base/bits.h"
#include "base/error.h"

/* Costs are roughly bytes decompressed. */
enum {
    KEYFRAME_COST = 4096
};

typedef struct route {
    size_t start; /* a segment's index */
    bool from_keyframe;
    uint64_t cost;
} route;

static size_t unsealer_of(const tas_history *history, const tas_segment *segment) {
    size_t slot = 0;
    while (slot < TAS_UNSEALERS && history->unsealers[slot].sealed != &segment->sealed) {
        slot++;
    }
    return slot;
}

static uint64_t crossing_cost(const tas_history *history, const tas_segment *segment, size_t from,
                              size_t to) {
    if (from == to) {
        return 0;
    }
    if (!tas_segment_is_sealed(segment)) {
        size_t steps = tas_max(from, to) - tas_min(from, to);
        return (uint64_t)segment->deltas.size * steps / segment->steps / 4;
    }
    size_t slot = unsealer_of(history, segment);
    return tas_unsealer_cost(slot < TAS_UNSEALERS ? &history->unsealers[slot] : NULL,
                             &segment->sealed, from, to);
}

static void consider(route *best, size_t start, bool from_keyframe, uint64_t cost) {
    if (cost < best->cost) {
        *best = (route){start, from_keyframe, cost};
    }
}

/* Looks along the run in one direction, for as long as a better start could turn up. */
static void search(const tas_history *history, size_t index, size_t position, bool later,
                   route *best) {
    for (uint64_t cost = 0; cost < best->cost;) {
        const tas_segment *segment = history->segments[index];
        tas_frame shadow = history->shadow_frame;
        if (shadow != TAS_NO_FRAME && tas_segment_distance(segment, shadow) == 0) {
            size_t at = tas_segment_position(segment, shadow);
            consider(best, index, false, cost + crossing_cost(history, segment, at, position));
        }
        if (segment->keyframe) {
            uint64_t load =
                KEYFRAME_COST + (uint64_t)segment->keyframe->page_count * TAS_PAGE_SIZE / 4;
            consider(best, index, true, cost + load + crossing_cost(history, segment, 0, position));
        }
        if (later ? index + 1 == history->segment_count || !history->segments[index + 1]->joined
                  : !segment->joined) {
            return;
        }
        cost += crossing_cost(history, segment, later ? segment->steps : 0, position);
        index = later ? index + 1 : index - 1;
        position = later ? 0 : history->segments[index]->steps;
    }
}

static route find_route(const tas_history *history, size_t index, tas_frame frame) {
    size_t position = tas_segment_position(history->segments[index], frame);
    route best = {index, false, UINT64_MAX};
    search(history, index, position, false, &best);
    search(history, index, position, true, &best);
    return best;
}

bool tas_travel_is_short(const tas_history *history, tas_frame frame) {
    size_t index = tas_index_count_through(history, frame) - 1;
    route best = find_route(history, index, frame);
    bool by_deltas = best.cost != UINT64_MAX && !best.from_keyframe;
    for (size_t i = tas_min(index, best.start); by_deltas && i <= tas_max(index, best.start); i++) {
        by_deltas = !tas_segment_is_sealed(history->segments[i]);
    }
    return by_deltas;
}

/* Starts on a pinned segment, in the unsealer that is not serving `keep`. */
static tas_status start_unsealing(tas_history *history, const tas_segment *segment,
                                  const tas_segment *keep, tas_unsealer **out) {
    size_t slot = unsealer_of(history, segment);
    if (slot == TAS_UNSEALERS) {
        slot = keep && unsealer_of(history, keep) == 0;
        tas_unsealer_release(&history->unsealers[slot], &history->recent_memory);
        TAS_TRY(tas_unsealer_start(&history->unsealers[slot], &history->recent_memory,
                                   &segment->sealed));
    }
    *out = &history->unsealers[slot];
    return TAS_OK;
}

static tas_status cross_sealed(tas_history *history, const tas_segment *segment, size_t from,
                               size_t to) {
    tas_unsealer *unsealer;
    TAS_TRY(tas_budget_protect(history, NULL));
    TAS_TRY(start_unsealing(history, segment, NULL, &unsealer));
    TAS_TRY(tas_unsealer_work(unsealer, &history->codec, SIZE_MAX));
    tas_unsealer_move(unsealer, history->shadow, from, to);
    history->shadow_frame = tas_segment_frame(segment, to);
    return TAS_OK;
}

/* Takes the shadow, which is in the segment, as near to `frame` as the segment goes. */
static tas_status cross(tas_history *history, const tas_segment *segment, tas_frame frame) {
    size_t at = tas_segment_position(segment, history->shadow_frame);
    size_t to = frame < segment->first ? 0 : tas_segment_position(segment, frame);
    if (at != to && tas_segment_is_sealed(segment)) {
        return cross_sealed(history, segment, at, to);
    }
    while (at != to) {
        bool undo = to < at;
        const tas_delta *delta = segment->deltas.items[undo ? --at : at++];
        TAS_TRY(tas_budget_protect(history, &delta->changes));
        tas_shadow_apply(history->shadow, &delta->changes, delta->differences, undo);
        history->shadow_frame = tas_segment_frame(segment, at);
    }
    return TAS_OK;
}

static tas_status jump_to_keyframe(tas_history *history, const tas_segment *segment) {
    TAS_TRY(tas_budget_protect(history, NULL));
    if (!segment->keyframe) {
        return TAS_ERROR_BUDGET; /* it was the basis, and had to go */
    }
    history->shadow_frame = TAS_NO_FRAME;
    TAS_TRY(tas_keyframe_load(&history->keyframes, segment->keyframe));
    history->shadow_frame = segment->first;
    return TAS_OK;
}

/* Both ends are pinned. `*stuck` is the segment in hand when it stops. */
static tas_status follow(tas_history *history, tas_segment *start, bool from_keyframe,
                         tas_frame frame, tas_segment **stuck) {
    *stuck = start;
    if (from_keyframe) {
        TAS_TRY(jump_to_keyframe(history, start));
    }
    TAS_TRY(cross(history, start, frame));
    while (history->shadow_frame != frame) {
        bool later = frame > history->shadow_frame;
        *stuck = tas_index_find(history, later ? history->shadow_frame : history->shadow_frame - 1);
        TAS_TRY(cross(history, *stuck, frame));
    }
    return TAS_OK;
}

static size_t index_of(const tas_history *history, const tas_segment *segment) {
    return tas_index_count_through(history, segment->first) - 1;
}

static void set_pins(tas_history *history, size_t first, size_t count, bool pinned) {
    for (size_t i = first; i < first + count; i++) {
        history->segments[i]->pinned = pinned;
    }
}

static void prune_at(tas_history *history, tas_frame frame) {
    tas_index_prune(history, tas_index_count_through(history, frame) - 1);
}

static tas_status travel(tas_history *history, tas_frame frame) {
    size_t index = tas_index_count_through(history, frame) - 1;
    route best = find_route(history, index, frame);
    if (best.cost == UINT64_MAX) {
        tas_index_prune(history, index); /* the budget took the run's last anchor */
        return TAS_ERROR_BUDGET;
    }
    size_t first = tas_min(index, best.start);
    size_t count = tas_max(index, best.start) - first + 1;
    const tas_segment *earliest = history->segments[first];
    tas_frame left = history->shadow_frame;
    tas_segment *stuck;

    set_pins(history, first, count, true);
    tas_status status =
        follow(history, history->segments[best.start], best.from_keyframe, frame, &stuck);
    set_pins(history, index_of(history, earliest), count, false);

    if (status == TAS_ERROR_BUDGET && tas_segment_is_sealed(stuck)) {
        if (history->shadow_frame > stuck->first &&
            history->shadow_frame <= tas_segment_last(stuck) &&
            tas_index_find(history, history->shadow_frame) == stuck) {
            history->shadow_frame = TAS_NO_FRAME;
        }
        tas_budget_strip(history, index_of(history, stuck));
    }
    if (status != TAS_OK) {
        prune_at(history, frame);
    }
    if (best.from_keyframe) {
        prune_at(history, left);
    }
    return status;
}

tas_status tas_travel_to(tas_history *history, tas_frame frame) {
    tas_status status;
    do { /* each refusal by the budget forgets the frames that were too big to reach */
        tas_frame held = tas_history_nearest(history, frame);
        if (held == TAS_NO_FRAME) {
            return TAS_ERROR(TAS_ERROR_MISSING, "the history holds no frame at or before %lld",
                             (long long)frame);
        }
        status = held == history->shadow_frame ? TAS_OK : travel(history, held);
    } while (status == TAS_ERROR_BUDGET);
    return status;
}

/* It is only a head start: after a failure, the step that needs the work does it. */
static void prepare_rewind(tas_history *history, const tas_segment *segment, size_t position,
                           size_t parts, const tas_segment *keep) {
    tas_unsealer *unsealer;
    if (tas_segment_is_sealed(segment) && position > 0 &&
        start_unsealing(history, segment, keep, &unsealer) == TAS_OK) {
        (void)tas_unsealer_prepare_rewind(unsealer, &history->recent_memory, &history->codec,
                                          position, parts, tas_budget_spendable(history) / 8);
    }
}

void tas_travel_look_behind(tas_history *history) {
    size_t index = tas_index_count_through(history, history->shadow_frame) - 1;
    tas_segment *here = history->segments[index];
    tas_segment *behind = here->joined ? history->segments[index - 1] : here;
    size_t position = tas_segment_position(here, history->shadow_frame);
    here->pinned = behind->pinned = true;
    prepare_rewind(history, here, position, 1, behind);
    if (behind != here) {
        prepare_rewind(history, behind, behind->steps, position + 1, here);
    }
    here->pinned = behind->pinned = false;
}
