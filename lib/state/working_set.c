/* What a state keeps between frames so as to handle only what changed: the shadow, the callback
 * blocks' images and the leaf digests. */
#include "state/callback/io.h"
#include "state/digest.h"
#include "state/state.h"
#include "state/tracking.h"

#include <string.h>

enum {
    TOLERATED_SLACK = 16 << 10,
    CLEARED_AT_ONCE = 2 << 20
};

tas_memory *tas_state_working_memory(tas_state *state) {
    return &state->working;
}

tas_shadow *tas_state_shadow(tas_state *state) {
    return &state->shadow;
}

static void release_block(tas_block *block, tas_memory *working) {
    tas_buffer_release(&block->image, working);
    tas_buffer_release(&block->leaf_digests, working);
    tas_free(working, block->cached_leaves, block->cached_leaf_count * sizeof(tas_cached_leaf));
    block->cached_leaves = NULL;
    block->cached_leaf_count = 0;
    block->buffers_end = block->zeroed = 0;
    block->digest_known = false;
}

void tas_state_release_working_set(tas_state *state) {
    /* Without this, adding thousands of blocks would take quadratic time. */
    if (!state->has_shadow && state->working.used == 0) {
        return;
    }
    for (size_t i = 0; i < state->block_count; i++) {
        release_block(&state->blocks[i], &state->working);
    }
    tas_buffer_release(&state->digests, &state->working);
    tas_shadow_release(&state->shadow);
    state->has_shadow = false;
}

void tas_state_trim_images(tas_state *state) {
    for (size_t i = 0; i < state->shadow.region_count; i++) {
        if (state->blocks[i].image.capacity > 2 * state->shadow.regions[i].size + TOLERATED_SLACK) {
            release_block(&state->blocks[i], &state->working);
            tas_buffer_release(&state->digests, &state->working);
        }
    }
}

bool tas_state_clear_images(tas_state *state) {
    size_t left = CLEARED_AT_ONCE;
    for (size_t i = 0; i < state->block_count && left > 0; i++) {
        tas_block *block = &state->blocks[i];
        if (block->zeroed < block->buffers_end) {
            /* The next may be a little larger. */
            size_t end =
                tas_min(block->buffers_end + block->buffers_end / 16, block->image.capacity);
            size_t size = tas_min(end - block->zeroed, left);
            memset(block->image.bytes + block->zeroed, 0, size);
            block->zeroed += size;
            left -= size;
        }
    }
    return left == 0;
}

tas_status tas_state_save_image(tas_state *state, size_t block) {
    tas_buffer *image = &state->blocks[block].image;
    tas_status status = tas_io_save(state, &state->blocks[block], image, &state->working);
    if (state->has_shadow) {
        tas_region *region = &state->shadow.regions[block];
        region->live = image->bytes ? image->bytes : (const uint8_t *)"";
        region->live_size = image->size;
    }
    return status;
}

static tas_status make_shadow(tas_state *state) {
    TAS_TRY(tas_shadow_init(&state->shadow, &state->working, state->block_count));
    for (size_t i = 0; i < state->block_count; i++) {
        state->shadow.regions[i].resizes = !tas_block_is_plain(&state->blocks[i]);
    }
    state->has_shadow = true;
    return TAS_OK;
}

static tas_status point_at_live_bytes(tas_state *state) {
    for (size_t i = 0; i < state->block_count; i++) {
        const tas_block *block = &state->blocks[i];
        if (!tas_block_is_callback(block)) {
            tas_tracking_collect(state, i);
            continue;
        }
        tas_status status = tas_state_save_image(state, i);
        if (status == TAS_ERROR_BUDGET) {
            /* The shadow would have to grow as the image did. */
            size_t size = block->image.capacity + state->working.wanted;
            state->working.wanted += size - tas_min(size, state->shadow.regions[i].capacity);
        }
        TAS_TRY(tas_in_block(block, status));
    }
    return TAS_OK;
}

static tas_status reserve_words(tas_buffer *buffer, tas_memory *working, size_t count) {
    return TAS_GROW(working, buffer->bytes, buffer->capacity, count * sizeof(uint64_t));
}

static tas_status reserve_digests(tas_state *state, tas_block *block) {
    if (tas_block_is_plain(block)) {
        return reserve_words(&block->leaf_digests, &state->working,
                             1 + tas_digest_leaf_count(block->layout, block->count));
    }
    size_t leaves = block->image.size / TAS_LEAF_SIZE;
    size_t old_count = block->cached_leaf_count;
    if (leaves > old_count) {
        TAS_TRY(TAS_GROW(&state->working, block->cached_leaves, block->cached_leaf_count, leaves));
        memset(block->cached_leaves + old_count, 0,
               (block->cached_leaf_count - old_count) * sizeof(tas_cached_leaf));
    }
    /* Each entry has its count, and may end in part of a leaf. */
    return reserve_words(&state->digests, &state->working, leaves + 2 * state->entry_capacity);
}

tas_status tas_state_gather(tas_state *state) {
    TAS_TRY(state->has_shadow ? TAS_OK : make_shadow(state));
    TAS_TRY(point_at_live_bytes(state));
    TAS_TRY(tas_tracking_check_hints(state));
    tas_status status = reserve_words(&state->digests, &state->working, state->block_count);
    for (size_t i = 0; status == TAS_OK && i < state->block_count; i++) {
        status = state->blocks[i].desc.hash ? TAS_OK : reserve_digests(state, &state->blocks[i]);
    }
    size_t refused = status == TAS_ERROR_BUDGET ? state->working.wanted : 0;
    status = status == TAS_OK ? tas_shadow_fit(&state->shadow) : status;
    if (status == TAS_ERROR_BUDGET) {
        state->working.wanted = refused + tas_shadow_shortfall(&state->shadow);
    }
    return status;
}
