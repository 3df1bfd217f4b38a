#include "history/holdings.h"

#include "base/error.h"
#include "history/route.h"
#include "state/attach.h"

void tas_holdings_release(tas_holdings *held) {
    for (size_t i = 0; i < held->shelf_count; i++) {
        tas_segments_release(&held->shelves[i]);
    }
    tas_free(held->store.memory, held->shelves, held->shelf_count * sizeof *held->shelves);
    tas_spurs_release(&held->spurs, &held->store);
    tas_segments_release(&held->segments);
    tas_store_release(&held->store);
}

tas_status tas_holdings_make_shelves(tas_holdings *held, size_t count) {
    size_t old_count = held->shelf_count;
    TAS_TRY(TAS_GROW(held->store.memory, held->shelves, held->shelf_count, count));
    for (size_t i = old_count; i < held->shelf_count; i++) {
        held->shelves[i] = tas_segments_make(&held->store);
    }
    return TAS_OK;
}

void tas_holdings_check_spurs(tas_holdings *held) {
    tas_spurs_keep(&held->spurs, &held->segments, 0, INT64_MAX);
}

tas_frame tas_holdings_nearest(const tas_holdings *held, tas_frame frame) {
    const tas_spur *spur = tas_spurs_find(&held->spurs, frame);
    tas_frame lasting = tas_segments_nearest(&held->segments, frame);
    return spur && spur->frame > lasting ? spur->frame : lasting;
}

static tas_status restore(tas_holdings *held, tas_state *state, tas_frame frame) {
    if (tas_segments_nearest(&held->segments, frame) == frame) {
        TAS_TRY(tas_route_go(&held->segments, frame));
        return tas_state_restore_shadow(state);
    }
    const tas_spur *spur = tas_spurs_find(&held->spurs, frame);
    tas_delta delta = tas_delta_in(&spur->delta, 0, spur->delta.size);
    TAS_TRY(tas_route_go(&held->segments, spur->base));
    TAS_TRY(tas_keyframes_protect(&held->store.keyframes, delta));
    tas_delta_apply(delta, held->store.shadow, false);
    tas_status status = tas_state_restore_shadow(state);
    tas_delta_apply(delta, held->store.shadow, true);
    return status;
}

tas_status tas_holdings_restore(tas_holdings *held, tas_state *state, tas_frame frame) {
    tas_status status = restore(held, state, frame);
    tas_holdings_check_spurs(held);
    return status;
}

tas_history_stats tas_holdings_stats(const tas_holdings *held) {
    tas_history_stats stats = {0};
    const tas_store *store = &held->store;
    stats.budget = store->memory->limit;
    stats.sealed_bytes = store->sealed_memory.used + store->keyframes.pages.memory.used;
    stats.recent_bytes = store->recent_memory.used + store->unsealed_memory.used;
    stats.zstd_bytes = store->codec.compressor_size + store->codec.decompressor_size;
    stats.working_bytes =
        store->memory->used - stats.sealed_bytes - stats.recent_bytes - stats.zstd_bytes;
    for (size_t i = 0; i < held->spurs.count; i++) {
        tas_frame frame = held->spurs.items[i].frame;
        stats.frames += tas_segments_nearest(&held->segments, frame) != frame;
    }
    for (size_t i = 0; i < held->segments.count; i++) {
        const tas_segment *segment = held->segments.items[i];
        stats.frames += segment->steps + !segment->joined;
        stats.sealed_frames += tas_segment_is_sealed(segment) ? segment->steps : 0;
        stats.sealed_frames += segment->keyframe && !segment->joined;
        stats.keyframes += segment->keyframe != NULL;
    }
    return stats;
}
