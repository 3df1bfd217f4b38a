/* The list of segments. */
#include "history/internal.h"

#include "base/error.h"

#include <string.h>

size_t tas_index_count_through(const tas_history *history, tas_frame frame) {
    size_t low = 0;
    size_t high = history->segment_count;
    if (high > 0 && history->segments[high - 1]->first <= frame) {
        return high;
    }
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (history->segments[middle]->first <= frame) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

tas_segment *tas_index_find(const tas_history *history, tas_frame frame) {
    size_t count = tas_index_count_through(history, frame);
    return count > 0 ? history->segments[count - 1] : NULL;
}

tas_frame tas_history_nearest(const tas_history *history, tas_frame frame) {
    const tas_segment *segment = history ? tas_index_find(history, frame) : NULL;
    return segment ? tas_segment_frame(segment, tas_segment_position(segment, frame))
                   : TAS_NO_FRAME;
}

tas_status tas_index_prepare(tas_history *history, tas_frame first, tas_segment **out) {
    TAS_TRY(TAS_GROW(history->memory, history->segments, history->segment_capacity,
                     history->segment_count + 1));
    *out = tas_allocate(&history->sealed_memory, sizeof **out);
    if (!*out) {
        return tas_memory_failure(&history->sealed_memory);
    }
    **out = (tas_segment){.first = first};
    return TAS_OK;
}

void tas_index_insert(tas_history *history, tas_segment *segment) {
    size_t index = tas_index_count_through(history, segment->first);
    memmove(history->segments + index + 1, history->segments + index,
            (history->segment_count++ - index) * sizeof(tas_segment *));
    history->segments[index] = segment;
    tas_upkeep_add(history, segment);
}

static void free_steps(tas_history *history, tas_segment *segment) {
    tas_upkeep_interrupt(history, segment);
    tas_deltas_release(&segment->deltas, &history->recent_memory);
    tas_free(&history->sealed_memory, segment->sealed.packed, segment->sealed.packed_size);
    tas_free(&history->sealed_memory, segment->offsets,
             segment->offset_capacity * sizeof(uint32_t));
    segment->sealed = (tas_sealed){0};
    segment->offsets = NULL;
    segment->offset_capacity = 0;
}

void tas_index_free(tas_history *history, tas_segment *segment) {
    free_steps(history, segment);
    tas_upkeep_remove(history, segment);
    tas_keyframe_release(&history->keyframes, segment->keyframe);
    tas_free(&history->sealed_memory, segment, sizeof *segment);
}

static void part_from_previous(tas_history *history, size_t index) {
    if (index < history->segment_count) {
        history->segments[index]->joined = false;
    }
}

void tas_index_remove(tas_history *history, size_t begin, size_t end) {
    if (begin == end) {
        return;
    }
    for (size_t i = begin; i < end; i++) {
        tas_index_free(history, history->segments[i]);
    }
    memmove(history->segments + begin, history->segments + end,
            (history->segment_count - end) * sizeof(tas_segment *));
    history->segment_count -= end - begin;
    part_from_previous(history, begin);
}

void tas_index_shorten(tas_history *history, size_t index, size_t steps) {
    tas_segment *segment = history->segments[index];
    if (steps == 0) {
        free_steps(history, segment);
    } else if (!tas_segment_is_sealed(segment)) {
        tas_upkeep_interrupt(history, segment);
        tas_deltas_truncate(&segment->deltas, &history->recent_memory, steps);
    }
    segment->steps = (uint32_t)steps;
    part_from_previous(history, index + 1);
}

void tas_index_truncate(tas_history *history, tas_frame frame) {
    size_t kept = tas_index_count_through(history, frame);
    tas_index_remove(history, kept, history->segment_count);
    if (history->shadow_frame > frame) {
        history->shadow_frame = TAS_NO_FRAME;
    }
    if (kept > 0) {
        size_t position = tas_segment_position(history->segments[kept - 1], frame);
        if (position < history->segments[kept - 1]->steps) {
            tas_index_shorten(history, kept - 1, position);
        }
        tas_index_prune(history, kept - 1);
    }
}

/* A pinned segment counts too: whoever pinned it prunes afterwards. */
static bool anchors(const tas_history *history, const tas_segment *segment) {
    return segment->keyframe || segment->pinned ||
           (history->shadow_frame != TAS_NO_FRAME &&
            tas_segment_distance(segment, history->shadow_frame) == 0);
}

void tas_index_prune(tas_history *history, size_t index) {
    if (index >= history->segment_count || anchors(history, history->segments[index])) {
        return;
    }
    size_t end = index + 1;
    for (; end < history->segment_count && history->segments[end]->joined; end++) {
        if (anchors(history, history->segments[end])) {
            return;
        }
    }
    size_t begin = index;
    while (history->segments[begin]->joined) {
        if (anchors(history, history->segments[--begin])) {
            return;
        }
    }
    tas_index_remove(history, begin, end);
}
