/* Adding a frame: as a step from the one before it, or else as a keyframe. */
#include "history/internal.h"

#include "base/bits.h"
#include "base/error.h"

enum {
    SEGMENT_CHANGED_BYTES = 1 << 20,
    SEGMENT_PACKED_BYTES = 320 << 10,
    SEGMENT_SHARE = 8,      /* a segment's deltas take at most this fraction of the budget */
    BUDGET_PER_STEP = 3072, /* so that the sealer's tables fit a small budget too */
    FEWEST_STEPS = 16,
    LARGEST_CHUNK = 120 << 10, /* under malloc's threshold for mapping fresh pages */
    KEYFRAME_STEPS = 4096,     /* the most between keyframes */
    DENSE_KEYFRAME_FRAMES = 256,
    DENSE_STREAK = 4,
    DENSE_STRIDE = 4 /* a cache takes only every so many frames of a dense state */
};

/* A seek decompresses a whole segment. Cutting a short one shorter would only add keyframes. */
static bool would_slow_seeks(const tas_history *history, const tas_segment *segment) {
    double packed = (double)segment->deltas.byte_count * history->packing_ratios[TAS_BY_COLUMN];
    return packed >= SEGMENT_PACKED_BYTES && segment->steps >= 3 * FEWEST_STEPS;
}

static bool is_full(const tas_history *history, const tas_segment *segment) {
    size_t spendable = tas_budget_spendable(history);
    size_t steps = history->window ? history->window : spendable / BUDGET_PER_STEP;
    return segment->steps > 0 &&
           (segment->steps >= tas_min(tas_max(steps, FEWEST_STEPS), TAS_SEGMENT_STEPS) ||
            segment->deltas.size >= spendable / SEGMENT_SHARE ||
            segment->deltas.byte_count >= SEGMENT_CHANGED_BYTES ||
            would_slow_seeks(history, segment));
}

/* A keyframe is due once crossing the segments since the last costs about what it would. */
static bool keyframe_is_due(const tas_history *history, size_t index) {
    const tas_segment *latest = history->segments[index];
    if (history->window) {
        return false;
    }
    if (tas_upkeep_is_dense(history, latest)) {
        while (index > 0 && !history->segments[index]->keyframe) {
            index--;
        }
        return tas_segment_last(latest) - history->segments[index]->first >= DENSE_KEYFRAME_FRAMES;
    }
    size_t stale = tas_keyframes_stale_size(&history->keyframes);
    size_t crossed = 0;
    size_t steps = 0;
    for (;; index--) {
        const tas_segment *segment = history->segments[index];
        crossed += segment->deltas.byte_count + segment->sealed.stream_size;
        steps += segment->steps;
        if (crossed >= stale / 2 || steps >= KEYFRAME_STEPS) {
            return true;
        }
        if (segment->keyframe || !segment->joined) {
            return !segment->keyframe;
        }
    }
}

static void allow_copies(tas_history *history) {
    history->keyframes.copy_allowance = tas_budget_spendable(history) / 4;
}

/* Starts a segment at the shadow's frame, which ends the pinned `*segment`, and pins it instead. */
static tas_status roll_over(tas_history *history, tas_segment **segment) {
    tas_segment *next;
    TAS_TRY(tas_index_prepare(history, history->shadow_frame, &next));
    if (keyframe_is_due(history, tas_index_count_through(history, next->first) - 1)) {
        allow_copies(history);
        /* The run has the shadow as its anchor, so it can do without. */
        (void)tas_keyframe_take(&history->keyframes, &next->keyframe);
    }
    next->joined = true;
    next->pinned = true;
    (*segment)->pinned = false;
    tas_index_insert(history, next);
    *segment = next;
    return TAS_OK;
}

static tas_status push_step(tas_history *history, tas_segment **pinned, tas_frame frame) {
    size_t size = tas_delta_size(&history->shadow->changes);
    if (tas_segment_is_sealed(*pinned) || is_full(history, *pinned) ||
        frame - (*pinned)->first > UINT32_MAX) {
        TAS_TRY(roll_over(history, pinned));
    }
    tas_segment *segment = *pinned;
    size_t chunk = tas_min(history->usual_delta_size * FEWEST_STEPS * 2, LARGEST_CHUNK);
    chunk = tas_min(chunk, tas_budget_spendable(history) / SEGMENT_SHARE / 4);
    tas_upkeep_interrupt(history, segment);
    TAS_TRY(tas_deltas_reserve(&segment->deltas, &history->recent_memory, size, chunk));
    TAS_TRY(tas_segment_plan_step(segment, &history->sealed_memory, frame));
    TAS_TRY(tas_budget_protect(history, &history->shadow->changes));
    bool dense = tas_upkeep_changes_are_dense(history, &history->shadow->changes);
    history->dense_streak = dense ? history->dense_streak + 1 : 0;
    tas_deltas_push(&segment->deltas, history->shadow);
    segment->steps++;
    tas_upkeep_add(history, segment);
    history->usual_delta_size += size / 16 - history->usual_delta_size / 16;
    return TAS_OK;
}

static tas_status add_step(tas_history *history, tas_frame frame) {
    if (!history->window &&
        tas_delta_size(&history->shadow->changes) > tas_budget_spendable(history) / 2) {
        return TAS_ERROR_BUDGET;
    }
    tas_segment *segment = tas_index_find(history, history->shadow_frame);
    segment->pinned = true;
    tas_status status = push_step(history, &segment, frame);
    segment->pinned = false;
    return status;
}

static tas_status take_keyframe(tas_history *history, tas_keyframe **out) {
    allow_copies(history);
    TAS_TRY(tas_budget_protect(history, NULL));
    tas_status status = tas_keyframe_take_live(&history->keyframes, out);
    if (status == TAS_ERROR_BUDGET && history->keyframes.basis &&
        history->keyframes.basis->references == 1) {
        tas_keyframes_drop_basis(&history->keyframes); /* there is room for one keyframe at most */
        history->keyframes.copy_allowance = 0;
        status = tas_keyframe_take_live(&history->keyframes, out);
    }
    return status;
}

static tas_status start_run(tas_history *history, tas_frame frame) {
    tas_segment *segment;
    TAS_TRY(tas_index_prepare(history, frame, &segment));
    tas_status status = history->window ? TAS_OK : take_keyframe(history, &segment->keyframe);
    if (status != TAS_OK) {
        tas_index_free(history, segment);
        return status;
    }
    tas_shadow_accept(history->shadow);
    tas_frame left = history->shadow_frame;
    history->shadow_frame = frame;
    tas_index_prune(history, tas_index_count_through(history, left) - 1);
    tas_index_insert(history, segment);
    return TAS_OK;
}

static void drop_before_window(tas_history *history, tas_frame frame) {
    size_t needed = tas_index_count_through(history, frame - history->window);
    tas_index_remove(history, 0, needed > 0 ? needed - 1 : 0);
}

/* A cache may be asked for the frames in a gap later, which costs it the rest of that segment. */
static bool can_step(const tas_history *history, tas_frame from, tas_frame to) {
    bool fills_gaps = history->is_cache && !history->window;
    return from != TAS_NO_FRAME && to - from <= (fills_gaps ? DENSE_STRIDE : (tas_frame)UINT32_MAX);
}

/* Segments never overlap, so one that steps over `frame` has to end before it. */
static void open_gap(tas_history *history, tas_frame frame) {
    size_t count = tas_index_count_through(history, frame);
    if (count > 0 && tas_segment_last(history->segments[count - 1]) > frame) {
        tas_index_shorten(history, count - 1,
                          tas_segment_position(history->segments[count - 1], frame));
        tas_index_prune(history, count);
    }
}

static tas_status add_frame(tas_history *history, tas_frame frame, bool keep_later,
                            uint64_t *hash) {
    history->playhead = frame;
    TAS_TRY(tas_state_gather(history->state));
    if (can_step(history, tas_history_nearest(history, frame - 1), frame)) {
        tas_status status = tas_travel_to(history, frame - 1);
        TAS_TRY(status == TAS_ERROR_MISSING ? TAS_OK : status);
    }
    TAS_TRY(tas_shadow_look(history->shadow));
    if (keep_later) {
        open_gap(history, frame);
    } else {
        tas_index_truncate(history, frame - 1);
    }

    tas_frame previous = tas_history_nearest(history, frame - 1);
    bool follows = previous == history->shadow_frame && can_step(history, previous, frame);
    tas_status status = follows ? add_step(history, frame) : TAS_ERROR_BUDGET;
    if (status == TAS_ERROR_BUDGET && !(follows && history->window)) {
        status = start_run(history, frame);
    }
    TAS_TRY(status);
    history->shadow_frame = frame;
    status = hash ? tas_state_hash_gathered(history->state, hash) : TAS_OK;
    if (status != TAS_OK && !keep_later) {
        tas_history_drop_after(history, frame - 1);
    }
    TAS_TRY(status);
    if (history->window) {
        drop_before_window(history, frame);
    } else {
        tas_upkeep_do_share(history);
    }
    return TAS_OK;
}

static tas_status check_frame(tas_frame frame) {
    return frame >= 0 ? TAS_OK
                      : TAS_ERROR(TAS_ERROR_ARGUMENT, "frame %lld is negative", (long long)frame);
}

tas_status tas_history_capture(tas_history *history, tas_frame frame) {
    TAS_NEED(history);
    TAS_TRY(check_frame(frame));
    return add_frame(history, frame, false, NULL);
}

tas_status tas_history_capture_hashed(tas_history *history, tas_frame frame, uint64_t *hash) {
    TAS_NEED(history);
    TAS_NEED(hash);
    TAS_TRY(check_frame(frame));
    return add_frame(history, frame, false, hash);
}

bool tas_history_wants(const tas_history *history, tas_frame frame) {
    return history->window || history->dense_streak < DENSE_STREAK || frame % DENSE_STRIDE == 0;
}

tas_status tas_history_store(tas_history *history, tas_frame frame, uint64_t *hash) {
    if (tas_history_nearest(history, frame) != frame) {
        return add_frame(history, frame, history->window == 0, hash);
    }
    history->playhead = frame;
    return hash ? tas_state_hash(history->state, hash) : TAS_OK;
}
