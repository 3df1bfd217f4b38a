/* What to forget when the budget is full. */
#include "history/internal.h"

#include "base/bits.h"

enum {
    DEFAULT_BUDGET = 64 << 20,
    /* Keyframes lie further apart with distance, up to this fraction of all the frames; beyond it
     * they stay evenly spaced. */
    THINNING_REACH = 8
};

#define NONE SIZE_MAX

static size_t evictable_size(const tas_history *history) {
    return history->sealed_memory.used + history->recent_memory.used +
           history->keyframes.pages.memory.used;
}

size_t tas_budget_spendable(const tas_history *history) {
    size_t working = history->memory->used - evictable_size(history);
    return history->memory->limit - tas_min(working, history->memory->limit);
}

size_t tas_budget_limit(const tas_history *history) {
    if (!history->budget_follows_state) {
        return history->memory->limit;
    }
    size_t state = tas_history_state_size(history);
    return tas_max(history->memory->limit, DEFAULT_BUDGET + 4 * tas_min(state, SIZE_MAX / 8));
}

void tas_budget_strip(tas_history *history, size_t index) {
    const tas_segment *segment = history->segments[index];
    tas_index_shorten(history, index, 0);
    if (!segment->keyframe && segment->first != history->shadow_frame) {
        tas_index_remove(history, index, index + 1);
        tas_index_prune(history, index);
        tas_index_prune(history, index - 1);
    } else {
        tas_index_prune(history, index + 1);
    }
}

/* How much a lone keyframe would be missed: the gap it would leave, against the gap that is
 * tolerable so far from the playhead. */
static double keyframe_worth(const tas_history *history, size_t index) {
    tas_segment *const *segments = history->segments;
    if (index == 0) {
        return (double)INT64_MAX; /* without it, a restore may find nothing at all */
    }
    size_t last = history->segment_count - 1;
    tas_frame before = tas_segment_last(segments[index - 1]);
    double gap = index < last ? (double)(segments[index + 1]->first - before)
                              : 2 * (double)(segments[index]->first - before);
    tas_frame reach = (tas_segment_last(segments[last]) - segments[0]->first) / THINNING_REACH;
    tas_frame distance = tas_segment_distance(segments[index], history->playhead);
    return gap / ((double)(distance < reach ? distance : reach) + 1);
}

typedef struct victims {
    size_t farthest_steps;
    size_t least_missed_keyframe;
    size_t keyframe_count;
    size_t lone_count;
} victims;

static victims find_victims(const tas_history *history, const tas_segment *spared) {
    victims found = {NONE, NONE, 0, 0};
    tas_frame farthest = -1;
    double least = 0;
    for (size_t i = 0; i < history->segment_count; i++) {
        const tas_segment *segment = history->segments[i];
        found.keyframe_count += segment->keyframe != NULL;
        if (segment->pinned || segment == spared) {
            continue;
        }
        if (segment->steps > 0) {
            tas_frame distance = tas_segment_distance(segment, history->playhead);
            if (distance > farthest) {
                farthest = distance;
                found.farthest_steps = i;
            }
        } else {
            double worth = keyframe_worth(history, i);
            if (found.lone_count++ == 0 || worth < least) {
                least = worth;
                found.least_missed_keyframe = i;
            }
        }
    }
    return found;
}

/* The shadow's own frame costs nothing, so it is the one frame that always stays. */
static bool keep_only_the_shadow(tas_history *history, tas_segment *segment) {
    if (!segment || segment->pinned || (segment->steps == 0 && !segment->keyframe)) {
        return false;
    }
    size_t index = tas_index_count_through(history, history->shadow_frame) - 1;
    tas_index_shorten(history, index, 0);
    tas_keyframe_release(&history->keyframes, segment->keyframe);
    segment->keyframe = NULL;
    segment->joined &= segment->first == history->shadow_frame;
    segment->first = history->shadow_frame;
    return true;
}

static bool evict_one(tas_history *history) {
    tas_keyframes *keyframes = &history->keyframes;
    tas_segment *at_shadow = tas_index_find(history, history->shadow_frame);
    victims found = find_victims(history, at_shadow);
    size_t lone_size =
        keyframes->pages.memory.used / tas_max(found.keyframe_count, 1) * found.lone_count;
    bool keyframes_have_half = lone_size > evictable_size(history) / 2;
    if (found.lone_count > 0 && (keyframes_have_half || found.farthest_steps == NONE)) {
        size_t index = found.least_missed_keyframe;
        tas_index_remove(history, index, index + 1);
        tas_index_prune(history, index - 1);
        return true;
    }
    if (found.farthest_steps != NONE) {
        tas_budget_strip(history, found.farthest_steps);
        return true;
    }
    if (keyframes->basis && keyframes->basis->references == 1 && !keyframes->in_use) {
        tas_keyframes_drop_basis(keyframes);
        return true;
    }
    return keep_only_the_shadow(history, at_shadow);
}

void tas_budget_reclaim(void *owner, size_t size) {
    tas_history *history = owner;
    tas_memory *memory = history->memory;
    memory->limit = tas_budget_limit(history);
    if (size > tas_budget_spendable(history)) {
        /* Forgetting every frame would not do. Only a state that has grown asks for so much. */
        memory->limit += history->budget_follows_state ? size : 0;
        return;
    }
    while (memory->used + size > memory->limit && evict_one(history)) {
    }
}

tas_status tas_budget_protect(tas_history *history, const tas_changes *changes) {
    tas_keyframes *keyframes = &history->keyframes;
    tas_status status = tas_keyframes_protect(keyframes, changes);
    if (status != TAS_ERROR_BUDGET) {
        return status;
    }
    for (size_t i = 0; i < history->segment_count; i++) {
        if (history->segments[i]->keyframe == keyframes->basis) {
            tas_keyframe_release(keyframes, keyframes->basis);
            history->segments[i]->keyframe = NULL;
            tas_index_prune(history, i);
            break;
        }
    }
    tas_keyframes_drop_basis(keyframes);
    return TAS_OK;
}
