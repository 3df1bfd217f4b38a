#include "state/tracking.h"

#include "base/bits.h"
#include "state/state.h"

#include <string.h>

static bool takes_hints(const tas_block_desc *desc) {
    return desc->tracking == TAS_TRACK_HINTS || desc->tracking == TAS_TRACK_CHECKED_HINTS;
}

tas_status tas_tracking_check_desc(const tas_block_desc *desc) {
    if (desc->tracking > TAS_TRACK_PAGES) {
        return TAS_ERROR(TAS_ERROR_ARGUMENT, "its tracking, %lu, is of no known kind",
                         (unsigned long)desc->tracking);
    }
    if (desc->io && desc->tracking != TAS_TRACK_SCAN) {
        return TAS_ERROR(TAS_ERROR_ARGUMENT, "a callback block has no memory to track");
    }
    if (desc->heap && takes_hints(desc)) {
        return TAS_ERROR(TAS_ERROR_ARGUMENT, "a heap takes no hints; use TAS_TRACK_PAGES");
    }
    return TAS_OK;
}

void tas_tracking_start(tas_state *state, size_t index) {
    tas_block_desc *desc = &state->blocks[index].desc;
    if (desc->tracking == TAS_TRACK_PAGES &&
        !tas_watch_add(&state->watch, desc->data, desc->size)) {
        desc->tracking = TAS_TRACK_SCAN;
    }
}

static void stop_watching(tas_state *state, tas_block_desc *desc) {
    tas_watch_remove(&state->watch, desc->data, desc->size);
    desc->tracking = TAS_TRACK_SCAN;
}

/* Closing alone would leave the pages taken for as long as a forked child lives. */
void tas_tracking_release(tas_state *state) {
    for (size_t i = 0; i < state->block_count; i++) {
        if (state->blocks[i].desc.tracking == TAS_TRACK_PAGES) {
            stop_watching(state, &state->blocks[i].desc);
        }
    }
    tas_watch_close(&state->watch);
}

void tas_tracking_collect(tas_state *state, size_t index) {
    tas_block *block = &state->blocks[index];
    tas_region *region = &state->shadow.regions[index];
    region->live = block->desc.data;
    region->live_size = tas_block_live_size(block);
    if (block->desc.tracking == TAS_TRACK_PAGES && !tas_watch_collect(&state->watch, region)) {
        stop_watching(state, &block->desc);
    }
    region->tracked = block->desc.tracking != TAS_TRACK_SCAN;
}

void tas_state_hint(tas_state *state, const void *data, size_t size) {
    if (!state || !state->has_shadow) {
        return; /* a new shadow suspects everything */
    }
    uintptr_t start = (uintptr_t)data;
    uintptr_t end = start + tas_min(size, UINTPTR_MAX - start);
    const tas_extent *next = NULL;
    for (size_t left = tas_extents_from(&state->index, start, &next); left > 0 && next->start < end;
         left--, next++) {
        if (takes_hints(&state->blocks[next->block].desc)) {
            tas_region_suspect(&state->shadow.regions[next->block],
                               tas_max(start, next->start) - next->start, end - next->start);
        }
    }
}

tas_status tas_state_tracking(const tas_state *state, const char *block, tas_tracking *out) {
    TAS_NEED(state);
    TAS_NEED(block);
    TAS_NEED(out);
    size_t index = tas_block_named(&state->index, block);
    if (index == TAS_NO_BLOCK) {
        return TAS_ERROR(TAS_ERROR_MISSING, "the state has no block \"%s\"", block);
    }
    tas_tracking tracking = state->blocks[index].desc.tracking;
    bool forked = tracking == TAS_TRACK_PAGES && !tas_watch_works(&state->watch);
    *out = forked ? TAS_TRACK_SCAN : tracking;
    return TAS_OK;
}

/* Gives the offset of the first byte that changed in an unmarked leaf, or SIZE_MAX. */
static size_t mark_unhinted(tas_region *region) {
    size_t first = SIZE_MAX;
    for (size_t at = 0; at < region->size; at += TAS_LEAF_SIZE) {
        size_t size = tas_min(region->size - at, TAS_LEAF_SIZE);
        if ((region->marks[at / TAS_LEAF_SIZE] & TAS_STALE_LIVE) ||
            memcmp(region->live + at, region->bytes + at, size) == 0) {
            continue;
        }
        tas_region_suspect(region, at, at + size);
        for (size_t byte = at; first == SIZE_MAX; byte++) {
            first = region->live[byte] != region->bytes[byte] ? byte : first;
        }
    }
    return first;
}

static tas_status report_unhinted(const tas_state *state, size_t index, size_t offset) {
    char path[TAS_MESSAGE_SIZE];
    tas_state_name_range(state, index, offset, offset, path, sizeof path);
    return TAS_ERROR(TAS_ERROR_ARGUMENT, "block \"%s\"%s%s was written at byte %zu without a hint",
                     state->blocks[index].desc.name, *path ? ", " : "", path, offset);
}

tas_status tas_tracking_check_hints(tas_state *state) {
    tas_status status = TAS_OK;
    const tas_extent *next = NULL;
    for (size_t left = tas_extents_from(&state->index, 0, &next); left > 0; left--, next++) {
        size_t index = next->block;
        if (state->blocks[index].desc.tracking == TAS_TRACK_CHECKED_HINTS) {
            size_t offset = mark_unhinted(&state->shadow.regions[index]);
            if (offset != SIZE_MAX && status == TAS_OK) {
                status = report_unhinted(state, index, offset);
            }
        }
    }
    return status;
}
