#include "history/evict.h"

#include "base/bits.h"

enum {
    SPARE_SHARE = 32,  /* of the budget: what an eviction frees beyond the need */
    SHELVES_SHARE = 6, /* what the keyframes of abandoned futures may keep of a full one */
    LONE_SHARE = 3,    /* and those of the present that have lost their steps */
    /* Keyframes lie further apart with distance, up to this fraction of all the frames; beyond it
     * they stay evenly spaced. */
    THINNING_REACH = 8
};

typedef struct eviction {
    tas_holdings *held;
    tas_frame playhead;
    size_t goal; /* the most bytes to leave taken */
} eviction;

static size_t taken(const tas_holdings *held) {
    return held->store.memory->used + held->store.memory->reserved;
}

static size_t goal_for(const tas_holdings *held, size_t size) {
    return held->store.memory->limit - tas_min(size, held->store.memory->limit);
}

static bool is_done(const eviction *job) {
    return taken(job->held) <= job->goal;
}

/* The present first, and then each shelf. */
static tas_segments *list_at(tas_holdings *held, size_t index) {
    return index == 0 ? &held->segments : &held->shelves[index - 1];
}

static void release_unneeded_reserve(tas_holdings *held) {
    size_t room = 0;
    for (size_t which = 0; which <= held->shelf_count; which++) {
        const tas_segments *list = list_at(held, which);
        for (size_t i = 0; i < list->count; i++) {
            const tas_sealed *sealed = &list->items[i]->sealed;
            room = tas_max(room, sealed->packed ? tas_unsealer_size(sealed) : 0);
        }
    }
    tas_store_reserve_unsealing(&held->store, room);
}

void tas_evict_slack(tas_holdings *held) {
    size_t largest = 0;
    for (size_t which = 0; which <= held->shelf_count; which++) {
        const tas_segments *list = list_at(held, which);
        for (size_t i = 0; i < list->count; i++) {
            largest = tas_max(largest, list->items[i]->largest_size);
        }
    }
    for (size_t i = 0; i < held->spurs.count; i++) {
        largest = tas_max(largest, held->spurs.items[i].size);
    }
    /* A basis that no segment holds may have borrowed from what would go. */
    if (held->store.keyframes.pages.borrowed_size > 0) {
        tas_keyframes_drop_unused_basis(&held->store.keyframes);
    }
    tas_shadow_trim(held->store.shadow, largest);
}

static bool holds_shadow(const tas_segments *list, size_t index) {
    return list->shadow_frame != TAS_NO_FRAME &&
           index + 1 == tas_segments_through(list, list->shadow_frame);
}

static bool has_steps_to_lose(const tas_segments *list, size_t index) {
    return list->items[index]->steps > 0 && !holds_shadow(list, index);
}

static void drop_keyframe(tas_store *store, tas_segment *segment) {
    tas_keyframe_release(&store->keyframes, segment->keyframe);
    segment->keyframe = NULL;
}

/* The keyframe of one huge frame would keep the shadow huge too. */
static bool is_outlier(const tas_segments *list, size_t index) {
    size_t size = list->items[index]->first_size;
    size_t usual = tas_max(index > 0 ? list->items[index - 1]->first_size : 0,
                           index + 1 < list->count ? list->items[index + 1]->first_size : size);
    return size > 2 * usual + tas_store_spendable(list->store) / SPARE_SHARE;
}

/* Strips the segments farthest from the playhead. Returns false if there were none. */
static bool strip(const eviction *job, tas_segments *list) {
    bool stripped = false;
    for (size_t low = 0, high = list->count; low < high && !is_done(job);) {
        bool low_is_farther = tas_segment_distance(list->items[low], job->playhead) >=
                              tas_segment_distance(list->items[high - 1], job->playhead);
        size_t index = low_is_farther ? low++ : --high;
        if (has_steps_to_lose(list, index)) {
            tas_segments_strip(list, index);
            tas_buffer_release(&list->store->spare, &list->store->recent_memory);
            stripped = true;
        }
        if (list->items[index]->keyframe && !holds_shadow(list, index) && is_outlier(list, index)) {
            drop_keyframe(list->store, list->items[index]);
            stripped = true;
        }
    }
    tas_segments_prune(list, 0, list->count);
    return stripped;
}

static bool is_lone_keyframe(const tas_segments *list, size_t index) {
    return list->items[index]->steps == 0 && list->items[index]->keyframe &&
           !holds_shadow(list, index);
}

/* How much a lone keyframe would be missed: the gap it would leave, against the gap that is
 * tolerable so far from the playhead. */
static double keyframe_worth(const tas_segments *list, size_t index, tas_frame playhead) {
    tas_segment *const *segments = list->items;
    if (index == 0) {
        return (double)INT64_MAX; /* without it, a restore may find nothing at all */
    }
    size_t last = list->count - 1;
    tas_frame before = tas_segment_last(segments[index - 1]);
    double gap = index < last ? (double)(segments[index + 1]->first - before)
                              : 2 * (double)(segments[index]->first - before);
    tas_frame reach = (tas_segment_last(segments[last]) - segments[0]->first) / THINNING_REACH;
    tas_frame distance = tas_segment_distance(segments[index], playhead);
    return gap / ((double)(distance < reach ? distance : reach) + 1);
}

/* Drops the lone keyframes that are worth about the least, but never two neighbours. Returns false
 * if there were none. */
static bool thin(const eviction *job, tas_segments *list) {
    double least = -1;
    for (size_t i = 0; i < list->count; i++) {
        double worth = is_lone_keyframe(list, i) ? keyframe_worth(list, i, job->playhead) : -1;
        least = worth >= 0 && (least < 0 || worth < least) ? worth : least;
    }
    for (size_t i = 0; i < list->count && !is_done(job); i++) {
        if (is_lone_keyframe(list, i) && keyframe_worth(list, i, job->playhead) <= 1.25 * least) {
            drop_keyframe(list->store, list->items[i++]);
        }
    }
    tas_segments_prune(list, 0, list->count);
    return least >= 0;
}

typedef struct census {
    size_t keyframes;
    size_t lone;    /* in the present */
    size_t shelved; /* in all the shelves */
    tas_segments *fullest_shelf;
} census;

static census count_keyframes(tas_holdings *held) {
    census found = {0};
    for (size_t i = 0; i < held->segments.count; i++) {
        found.keyframes += held->segments.items[i]->keyframe != NULL;
        found.lone += is_lone_keyframe(&held->segments, i);
    }
    for (size_t i = 0; i < held->shelf_count; i++) {
        tas_segments *shelf = &held->shelves[i];
        found.shelved += shelf->count;
        if (shelf->count > (found.fullest_shelf ? found.fullest_shelf->count : 0)) {
            found.fullest_shelf = shelf;
        }
    }
    found.keyframes += found.shelved;
    return found;
}

static bool forget_some(const eviction *job) {
    tas_holdings *held = job->held;
    bool stripped = false;
    for (size_t i = 0; i < held->shelf_count; i++) {
        stripped |= strip(job, &held->shelves[i]);
    }
    if (stripped) {
        return true;
    }
    census found = count_keyframes(held);
    size_t each =
        held->store.keyframes.pages.memory.used / tas_max(found.keyframes, 1) + sizeof(tas_segment);
    size_t room = tas_store_spendable(&held->store);
    if (found.shelved * each > room / SHELVES_SHARE) {
        return thin(job, found.fullest_shelf);
    }
    return (found.lone * each > room / LONE_SHARE && thin(job, &held->segments)) ||
           strip(job, &held->segments) || (found.shelved > 0 && thin(job, found.fullest_shelf)) ||
           thin(job, &held->segments);
}

/* The shadow's own frame costs nothing, so it is the one frame that always stays. */
static void keep_only_the_shadow(tas_holdings *held) {
    tas_segments *list = &held->segments;
    tas_segment *segment = tas_segments_find(list, list->shadow_frame);
    if (segment) {
        tas_segments_strip(list, tas_segments_through(list, list->shadow_frame) - 1);
        drop_keyframe(list->store, segment);
        segment->first = list->shadow_frame;
        segment->first_size = segment->largest_size =
            tas_shadow_resizable_size(list->store->shadow);
    }
    tas_keyframes_drop_unused_basis(&held->store.keyframes);
    tas_store_rest(&held->store);
    release_unneeded_reserve(held);
}

bool tas_evict(tas_holdings *held, tas_frame playhead, size_t size, bool desperate) {
    tas_store *store = &held->store;
    /* The refused attempt has given back what it had got so far, and will want that again. So the
     * spare buffer is no gain, and something else goes even if `size` now fits. */
    tas_buffer_release(&store->spare, &store->recent_memory);
    size_t before = taken(held);
    size_t roomy = size + tas_store_spendable(store) / SPARE_SHARE;
    eviction job = {held, playhead, tas_min(goal_for(held, roomy), before - 1)};
    for (size_t slot = 0; slot < TAS_UNSEALERS; slot++) {
        tas_segment_close(store, store->unsealed[slot]);
    }
    do {
        release_unneeded_reserve(held);
    } while (!is_done(&job) && forget_some(&job));
    tas_holdings_check_spurs(held);

    job.goal = tas_min(goal_for(held, size), before - 1);
    if (!is_done(&job) && held->spurs.count > 0) {
        tas_spurs_release(&held->spurs, store);
    }
    if (!is_done(&job)) {
        tas_keyframes_drop_unused_basis(&store->keyframes);
    }
    if (!is_done(&job) && desperate) {
        keep_only_the_shadow(held);
    }
    return taken(held) < before;
}
