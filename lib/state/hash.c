#include "state/hash.h"

#include "state/callback/image.h"
#include "state/digest.h"
#include "state/state.h"

#include <string.h>
#include <xxhash.h>

enum {
    GROUP_LEAVES = 32
};

static bool any_stale(const tas_region *region, size_t leaf, size_t end) {
    return tas_region_next_marked(region, TAS_STALE_DIGEST, leaf, end) < end;
}

static bool span_is_stale(const tas_region *region, tas_leaf_range span) {
    return any_stale(region, span.first, (size_t)span.first + span.count);
}

static tas_leaf_range cover(const tas_leaf_range *spans, size_t count) {
    size_t first = SIZE_MAX;
    size_t end = 0;
    for (size_t i = 0; i < count; i++) {
        first = tas_min(first, spans[i].first);
        end = tas_max(end, (size_t)spans[i].first + spans[i].count);
    }
    return (tas_leaf_range){(uint32_t)first, (uint32_t)(end - first)};
}

tas_status tas_block_map_leaves(tas_block *block) {
    const tas_layout *layout = block->layout;
    if (layout->dense && !layout->misaligns_floats) {
        return TAS_OK;
    }
    size_t leaves = tas_digest_leaf_count(layout, block->count);
    size_t groups = tas_divide_up(leaves, GROUP_LEAVES);
    tas_leaf_range *spans = tas_arena_allocate(&block->arena, (leaves + groups) * sizeof *spans);
    if (!spans) {
        return tas_memory_failure(block->arena.memory);
    }
    for (size_t leaf = 0; leaf < leaves; leaf++) {
        size_t end = tas_min((leaf + 1) * TAS_LEAF_SIZE, block->count * layout->packed_size);
        tas_span span = tas_layout_native_span(layout, leaf * TAS_LEAF_SIZE, end);
        size_t first = span.begin / TAS_LEAF_SIZE;
        size_t count = tas_divide_up(span.end, TAS_LEAF_SIZE) - first;
        spans[leaf] = (tas_leaf_range){(uint32_t)first, (uint32_t)count};
    }
    for (size_t group = 0; group < groups; group++) {
        size_t first = group * GROUP_LEAVES;
        spans[leaves + group] = cover(spans + first, tas_min(GROUP_LEAVES, leaves - first));
    }
    block->spans = spans;
    block->group_spans = spans + leaves;
    return TAS_OK;
}

/* The first packed leaf in [leaf, end) that has to be hashed again, or `end`. */
static size_t next_plain_leaf(const tas_block *block, const tas_region *region, size_t leaf,
                              size_t end) {
    if (!block->digest_known) {
        return leaf;
    }
    if (!block->spans) {
        return tas_region_next_marked(region, TAS_STALE_DIGEST, leaf, end);
    }
    while (leaf < end) {
        if (leaf % GROUP_LEAVES == 0 &&
            !span_is_stale(region, block->group_spans[leaf / GROUP_LEAVES])) {
            leaf += GROUP_LEAVES;
        } else if (span_is_stale(region, block->spans[leaf])) {
            return leaf;
        } else {
            leaf++;
        }
    }
    return end;
}

static uint64_t digest_plain(tas_block *block, const tas_region *region) {
    size_t end = tas_digest_leaf_count(block->layout, block->count);
    uint64_t *words = (void *)block->leaf_digests.bytes;
    words[0] = tas_digest_word(block->count);
    tas_array array = {block->layout, block->desc.data, block->count, false};
    for (size_t leaf = next_plain_leaf(block, region, 0, end); leaf < end;
         leaf = next_plain_leaf(block, region, leaf + 1, end)) {
        words[1 + leaf] = tas_digest_leaf(&array, leaf);
    }
    return tas_digest_of_words(words, 1 + end);
}

static void forget_leaves(tas_block *block, size_t leaf, size_t end) {
    for (; leaf < end; leaf++) {
        block->cached_leaves[leaf].ordinal = 0;
    }
}

/* Hashes the leaves that an entry fills, which start at leaf `first` of the image. Equal bytes can
 * hash differently as part of another entry, hence the term and the ordinal. */
static void digest_whole_leaves(tas_block *block, const tas_region *region, const tas_array *array,
                                uint32_t term, size_t first, uint64_t *words) {
    size_t size = array->count * array->layout->packed_size;
    size_t reach = array->layout->misaligns_floats ? 1 : 0; /* a NaN may straddle two leaves */
    size_t end = first + tas_divide_up(size, TAS_LEAF_SIZE);
    for (size_t i = 0; i < size / TAS_LEAF_SIZE; i++) {
        tas_cached_leaf *cached = &block->cached_leaves[first + i];
        size_t last = tas_min(first + i + 1 + reach, end);
        if (cached->term != term || cached->ordinal != i + 1 ||
            any_stale(region, first + i - reach, last)) {
            *cached = (tas_cached_leaf){tas_digest_leaf(array, i), term, (uint32_t)(i + 1)};
        }
        words[i] = cached->digest;
    }
}

static uint64_t digest_image(tas_state *state, tas_block *block, const tas_region *region) {
    const tas_buffer *image = &block->image;
    tas_image_reader reader = tas_image_open(&state->entry_names, image->bytes, image->size);
    size_t reached = 0;
    size_t count = 0;
    for (tas_entry entry; tas_image_next(&reader, &entry);) {
        size_t leaves = tas_digest_leaf_count(entry.layout, entry.count);
        uint64_t *words = (uint64_t *)(void *)state->digests.bytes + count;
        count += 1 + leaves;
        words[0] = tas_digest_word(entry.count);
        tas_array array = {entry.layout, entry.data, entry.count, true};
        size_t whole = tas_entry_size(&entry) / TAS_LEAF_SIZE;
        if (whole > 0) {
            size_t first = (size_t)(entry.data - image->bytes) / TAS_LEAF_SIZE;
            forget_leaves(block, reached, first);
            digest_whole_leaves(block, region, &array, reader.term, first, words + 1);
            reached = first + whole;
        }
        if (whole < leaves) {
            words[leaves] = tas_digest_leaf(&array, whole);
        }
    }
    forget_leaves(block, reached, block->cached_leaf_count);
    return tas_digest_of_words(state->digests.bytes, count);
}

tas_status tas_state_call_own_hashes(tas_state *state) {
    for (size_t i = 0; i < state->block_count; i++) {
        tas_block *block = &state->blocks[i];
        if (block->desc.hash) {
            TAS_TRY(tas_in_block(block, tas_block_own_hash(state, block, &block->digest)));
        }
    }
    return TAS_OK;
}

uint64_t tas_state_hash_compared(tas_state *state) {
    for (size_t i = 0; i < state->block_count; i++) {
        tas_block *block = &state->blocks[i];
        tas_region *region = &state->shadow.regions[i];
        if (!block->desc.hash && (!block->digest_known || (region->stale & TAS_STALE_DIGEST))) {
            block->digest = tas_block_is_plain(block) ? digest_plain(block, region)
                                                      : digest_image(state, block, region);
            block->digest_known = true;
            tas_region_clear_marks(region, TAS_STALE_DIGEST);
        }
    }
    uint64_t *words = (void *)state->digests.bytes;
    for (size_t i = 0; i < state->block_count; i++) {
        words[i] = tas_digest_word(state->blocks[tas_block_by_rank(&state->index, i)].digest);
    }
    return tas_digest_of_words(words, state->block_count);
}

tas_status tas_state_hash_gathered(tas_state *state, uint64_t *out) {
    TAS_TRY(tas_state_call_own_hashes(state));
    for (size_t i = 0; i < state->block_count; i++) {
        if (!state->blocks[i].desc.hash) {
            tas_shadow_compare(&state->shadow, i, state->owner == TAS_OWNER_NONE);
        }
    }
    *out = tas_state_hash_compared(state);
    return TAS_OK;
}

uint64_t tas_state_mix_unhashed(const tas_state *state, uint64_t hash) {
    for (size_t i = 0; i < state->block_count; i++) {
        const tas_block *block = &state->blocks[i];
        if (block->unhashed) {
            hash = XXH3_64bits_withSeed(block->desc.data, tas_block_live_size(block), hash);
        }
    }
    return hash;
}

tas_status tas_state_hash(tas_state *state, uint64_t *out) {
    TAS_NEED(state);
    TAS_NEED(out);
    TAS_TRY(tas_state_check_usable(state));
    tas_status status = tas_state_gather(state);
    if (status != TAS_ERROR_BUDGET) {
        return status == TAS_OK ? tas_state_hash_gathered(state, out) : status;
    }
    tas_snapshot *snapshot = NULL;
    TAS_TRY(tas_snapshot_take(state, &snapshot));
    *out = tas_snapshot_hash(snapshot);
    tas_snapshot_destroy(snapshot);
    return TAS_OK;
}
