/* A history's life, its restores and its sizes. */
#include "history/internal.h"

#include "base/bits.h"
#include "base/error.h"

enum {
    HIGHEST_LEVEL = 19,
    FIRST_FRAME_ROOM = 8192,
    MOST_ROOM_FOR_CHANGES = 1 << 20
};

static tas_status check_desc(const tas_history_desc *desc) {
    TAS_NEED(desc);
    TAS_NEED(desc->state);
    if (desc->level > HIGHEST_LEVEL) {
        return TAS_ERROR(TAS_ERROR_ARGUMENT, "zstd level %d is above the highest, %d",
                         (int)desc->level, HIGHEST_LEVEL);
    }
    return tas_check_reserved("tas_history_desc", desc->reserved, TAS_COUNT(desc->reserved));
}

/* Builds the working set, and a packed keyframe for the first capture to share its pages with. */
static tas_status warm_up(tas_history *history, const tas_history_desc *desc) {
    TAS_TRY(tas_state_gather(history->state));
    TAS_TRY(tas_shadow_look(history->shadow));
    if (history->window == 0) {
        tas_keyframe *keyframe;
        TAS_TRY(tas_codec_init(&history->codec, history->memory, desc->level ? desc->level : 1,
                               desc->budget ? desc->budget : SIZE_MAX));
        TAS_TRY(tas_keyframes_init(&history->keyframes, history->shadow, &history->codec));
        TAS_TRY(tas_keyframe_take_live(&history->keyframes, &keyframe));
        tas_keyframe_release(&history->keyframes, keyframe);
    }
    tas_shadow_accept(history->shadow);
    tas_shadow_trim(history->shadow);
    return TAS_OK;
}

size_t tas_history_state_size(const tas_history *history) {
    size_t size = 0;
    for (size_t i = 0; i < history->shadow->region_count; i++) {
        const tas_region *region = &history->shadow->regions[i];
        size += tas_max(region->size, region->live_size);
    }
    return size;
}

static tas_status impose_budget(tas_history *history, size_t budget) {
    size_t state_size = tas_history_state_size(history);
    size_t need =
        history->memory->used + FIRST_FRAME_ROOM + tas_min(state_size / 4, MOST_ROOM_FOR_CHANGES);
    if (budget > 0 && budget < need) {
        return TAS_ERROR(TAS_ERROR_BUDGET,
                         "the budget is %zu bytes, and this state needs at least %zu", budget,
                         need);
    }
    history->budget_follows_state = budget == 0;
    history->memory->limit = budget ? budget : need;
    history->memory->limit = tas_budget_limit(history);
    history->memory->reclaim = tas_budget_reclaim;
    history->memory->owner = history;
    return TAS_OK;
}

static void release(tas_history *history) {
    tas_state *state = history->state;
    tas_memory *memory = history->memory;
    tas_index_remove(history, 0, history->segment_count);
    tas_free(memory, history->segments, history->segment_capacity * sizeof(tas_segment *));
    tas_keyframes_release(&history->keyframes);
    tas_codec_release(&history->codec);
    memory->limit = SIZE_MAX;
    memory->reclaim = NULL;
    tas_free(memory, history, sizeof *history);
    tas_state_release_working_set(state);
}

static tas_status create(const tas_history_desc *desc, bool is_cache, tas_history **out) {
    tas_memory *memory = tas_state_working_memory(desc->state);
    tas_history *history = tas_allocate(memory, sizeof *history);
    if (!history) {
        return tas_memory_failure(memory);
    }
    *history = (tas_history){
        .state = desc->state,
        .shadow = tas_state_shadow(desc->state),
        .is_cache = is_cache,
        .window = desc->window,
        .memory = memory,
        .sealed_memory.parent = memory,
        .recent_memory.parent = memory,
        .shadow_frame = TAS_NO_FRAME,
    };
    tas_status status = warm_up(history, desc);
    if (status == TAS_OK) {
        status = impose_budget(history, desc->budget);
    }
    if (status != TAS_OK) {
        release(history);
        return status;
    }
    *out = history;
    return TAS_OK;
}

tas_status tas_history_create(const tas_history_desc *desc, tas_history **out) {
    TAS_NEED(out);
    *out = NULL;
    TAS_TRY(check_desc(desc));
    TAS_TRY(tas_state_attach(desc->state, TAS_OWNER_HISTORY));
    tas_status status = create(desc, false, out);
    if (status != TAS_OK) {
        tas_state_detach(desc->state);
    }
    return status;
}

tas_status tas_history_create_cache(const tas_history_desc *desc, tas_history **out) {
    TAS_NEED(out);
    *out = NULL;
    TAS_TRY(check_desc(desc));
    return create(desc, true, out);
}

void tas_history_destroy(tas_history *history) {
    if (history) {
        tas_state *attached = history->is_cache ? NULL : history->state;
        release(history);
        if (attached) {
            tas_state_detach(attached);
        }
    }
}

tas_status tas_history_restore(tas_history *history, tas_frame frame, tas_frame *got) {
    TAS_NEED(history);
    tas_frame before = history->playhead;
    tas_frame held = tas_history_nearest(history, frame);
    history->playhead = held == TAS_NO_FRAME ? before : held;
    TAS_TRY(tas_travel_to(history, frame));
    TAS_TRY(tas_state_restore_shadow(history->state));
    history->playhead = history->shadow_frame;
    if (got) {
        *got = history->shadow_frame;
    }
    if (held < before && before - held <= TAS_REWIND_STRIDE) {
        tas_travel_look_behind(history);
    }
    return TAS_OK;
}

void tas_history_drop_after(tas_history *history, tas_frame frame) {
    /* The shadow is the best start for the restore that follows, so it retreats if that is cheap.
     */
    tas_frame held = tas_history_nearest(history, frame);
    if (held != TAS_NO_FRAME && history->shadow_frame > frame &&
        tas_travel_is_short(history, held)) {
        (void)tas_travel_to(history, held);
    }
    tas_index_truncate(history, frame);
}

tas_status tas_history_compact(tas_history *history) {
    TAS_NEED(history);
    tas_shadow_trim(history->shadow);
    return tas_upkeep_do_all(history);
}

size_t tas_history_memory(const tas_history *history) {
    return history ? history->memory->used : 0;
}

void tas_history_get_stats(const tas_history *history, tas_history_stats *out) {
    if (!out) {
        return;
    }
    if (!history) {
        *out = (tas_history_stats){0};
        return;
    }
    *out = (tas_history_stats){
        .budget = tas_budget_limit(history),
        .sealed_bytes = history->sealed_memory.used + history->keyframes.pages.memory.used +
                        history->segment_capacity * sizeof(tas_segment *),
        .recent_bytes = history->recent_memory.used,
        .zstd_bytes = history->codec.context_size,
    };
    out->working_bytes =
        history->memory->used - out->sealed_bytes - out->recent_bytes - out->zstd_bytes;
    for (size_t i = 0; i < history->segment_count; i++) {
        const tas_segment *segment = history->segments[i];
        out->frames += segment->steps + !segment->joined;
        out->sealed_frames += tas_segment_is_sealed(segment) ? segment->steps : 0;
        out->sealed_frames += segment->keyframe && !segment->joined;
        out->keyframes += segment->keyframe != NULL;
    }
}
