#include "history/segments.h"

#include "base/bits.h"
#include "base/error.h"

size_t tas_segments_through(const tas_segments *list, tas_frame frame) {
    size_t low = 0;
    size_t high = list->count;
    if (high > 0 && list->items[high - 1]->first <= frame) {
        return high;
    }
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (list->items[middle]->first <= frame) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

tas_segment *tas_segments_find(const tas_segments *list, tas_frame frame) {
    size_t count = tas_segments_through(list, frame);
    return count > 0 ? list->items[count - 1] : NULL;
}

tas_frame tas_segments_nearest(const tas_segments *list, tas_frame frame) {
    const tas_segment *segment = tas_segments_find(list, frame);
    return segment ? tas_segment_frame(segment, tas_segment_position(segment, frame))
                   : TAS_NO_FRAME;
}

tas_status tas_segments_reserve(tas_segments *list, size_t more) {
    return TAS_GROW(&list->store->sealed_memory, list->items, list->capacity, list->count + more);
}

void tas_segments_insert(tas_segments *list, tas_segment *segment) {
    size_t index = tas_segments_through(list, segment->first);
    memmove(list->items + index + 1, list->items + index,
            (list->count++ - index) * sizeof(tas_segment *));
    list->items[index] = segment;
}

static void part_from_previous(tas_segments *list, size_t index) {
    if (index < list->count) {
        list->items[index]->joined = false;
    }
}

/* Closes the gap from `begin` up to `end`, whose segments are gone. */
static void close_gap(tas_segments *list, size_t begin, size_t end) {
    if (begin < end) {
        memmove(list->items + begin, list->items + end,
                (list->count - end) * sizeof(tas_segment *));
        list->count -= end - begin;
    }
}

static void remove_range(tas_segments *list, size_t begin, size_t end) {
    for (size_t i = begin; i < end; i++) {
        tas_segment_destroy(list->store, list->items[i]);
    }
    close_gap(list, begin, end);
    part_from_previous(list, begin);
}

void tas_segments_release(tas_segments *list) {
    remove_range(list, 0, list->count);
    tas_free(&list->store->sealed_memory, list->items, list->capacity * sizeof(tas_segment *));
    *list = tas_segments_make(list->store);
}

static bool anchors(const tas_segments *list, const tas_segment *segment) {
    return segment->keyframe || (list->shadow_frame != TAS_NO_FRAME &&
                                 tas_segment_distance(segment, list->shadow_frame) == 0);
}

/* It only repeats the last frame of the segment before. */
static bool is_stub(const tas_segments *list, const tas_segment *segment) {
    return segment->steps == 0 && !anchors(list, segment);
}

void tas_segments_prune(tas_segments *list, size_t begin, size_t end) {
    tas_segment **items = list->items;
    end = tas_min(end, list->count);
    if (begin >= end) {
        return;
    }
    while (items[begin]->joined && !anchors(list, items[begin])) {
        begin--;
    }
    while (end < list->count && items[end]->joined && !anchors(list, items[end - 1])) {
        end++;
    }
    size_t kept = begin;
    for (size_t run = begin, next = begin; run < end;) {
        bool anchored = false;
        do {
            anchored |= anchors(list, items[next++]);
        } while (next < end && items[next]->joined);
        for (; run < next; run++) {
            if (anchored && !is_stub(list, items[run])) {
                items[kept++] = items[run];
            } else {
                tas_segment_destroy(list->store, items[run]);
            }
        }
    }
    close_gap(list, kept, end);
}

static void prune_at(tas_segments *list, tas_frame frame) {
    size_t count = tas_segments_through(list, frame);
    if (count > 0) {
        tas_segments_prune(list, count - 1, count);
    }
}

void tas_segments_set_shadow(tas_segments *list, tas_frame frame) {
    tas_frame left = list->shadow_frame;
    list->shadow_frame = frame;
    prune_at(list, left);
}

void tas_segments_strip(tas_segments *list, size_t index) {
    tas_segment_cut(list->store, list->items[index], 0);
    part_from_previous(list, index + 1);
}

void tas_segments_drop_after(tas_segments *list, tas_frame frame) {
    size_t kept = tas_segments_through(list, frame);
    remove_range(list, kept, list->count);
    if (list->shadow_frame > frame) {
        list->shadow_frame = TAS_NO_FRAME;
    }
    tas_segment *last = kept > 0 ? list->items[kept - 1] : NULL;
    if (last && tas_segment_last(last) > frame) {
        tas_segment_cut(list->store, last, tas_segment_position(last, frame));
    }
    prune_at(list, frame);
}

void tas_segments_commit_step(tas_segments *list, tas_segment *segment, size_t position,
                              tas_frame frame, bool keeps_later) {
    size_t through = tas_segments_through(list, list->shadow_frame);
    tas_segment *left = list->items[through - 1];
    if (!keeps_later) {
        remove_range(list, through, list->count);
    }
    if (segment != left) {
        tas_segment_cut(list->store, left, tas_segment_position(left, list->shadow_frame));
        tas_segments_insert(list, segment);
    }
    tas_segment_commit_step(list->store, segment, position, frame);
    list->shadow_frame = frame;
}

void tas_segments_drop_before(tas_segments *list, tas_frame frame) {
    if (list->count > 1 && list->items[1]->first <= frame) {
        remove_range(list, 0, tas_segments_through(list, frame) - 1);
    }
}

/* `previous` may end where the segment starts, if the two are joined. */
static bool overlaps(const tas_segments *list, const tas_segment *segment,
                     const tas_segment *previous) {
    const tas_segment *before = tas_segments_find(list, tas_segment_last(segment));
    return before && before != previous && tas_segment_last(before) >= segment->first;
}

tas_status tas_segments_move(tas_segments *from, tas_segments *to, tas_frame first,
                             tas_frame last) {
    size_t begin = tas_segments_through(from, first - 1);
    size_t end = tas_segments_through(from, last);
    end -= end > 0 && tas_segment_last(from->items[end - 1]) > last;
    if (begin >= end) {
        return TAS_OK;
    }
    TAS_TRY(tas_segments_reserve(to, end - begin));
    const tas_segment *previous = NULL;
    for (size_t i = begin; i < end; i++) {
        tas_segment *segment = from->items[i];
        if (overlaps(to, segment, previous)) {
            tas_segment_destroy(from->store, segment);
            previous = NULL;
        } else {
            segment->joined &= previous != NULL;
            tas_segments_insert(to, segment);
            previous = segment;
        }
    }
    close_gap(from, begin, end);
    part_from_previous(from, begin);
    tas_segments_prune(from, begin - (begin > 0), begin + 1);
    tas_segments_prune(to, 0, to->count);
    return TAS_OK;
}
