/* One registered block. */
#ifndef TAS_STATE_BLOCK_H
#define TAS_STATE_BLOCK_H

#include "base/buffer.h"
#include "state/entry.h"

#include <tasline/state.h>

typedef struct tas_leaf_range {
    uint32_t first;
    uint32_t count;
} tas_leaf_range;

/* The digest of a whole leaf of an image, and what lay there when it was taken. */
typedef struct tas_cached_leaf {
    uint64_t digest;
    uint32_t term;
    uint32_t ordinal; /* within its entry, from 1; or 0 if nothing is cached */
} tas_cached_leaf;

typedef struct tas_block {
    /* With its own copy of the name, without the table, and with the tracking that is in use.
     * A heap is `local`, and its `data` and `size` are all that it has reserved. */
    tas_block_desc desc;
    bool unhashed; /* it is local, and was given nothing to hash; its `hash` gives zero */
    tas_arena arena;

    /* A plain block. */
    const tas_layout *layout;
    size_t count;
    const tas_leaf_range *spans; /* the native leaves behind each packed one; null if the same */
    const tas_leaf_range *group_spans; /* and behind each group of them */
    uint8_t *kept;                     /* holds the kept fields during a restore */
    const uint8_t *default_bytes;
    size_t default_size; /* below the block's size if they are compressed */

    /* A callback block. */
    tas_entries defaults;
    size_t *defaults_taken; /* room for reading them */
    uint32_t first_term;    /* the first that it transferred last time */
    tas_buffer spare;       /* the undo copy, during a restore for which the budget has no room */

    /* The working set. */
    tas_buffer image;
    size_t buffers_end;      /* in the image: of the last that tas_io_buffer() handed out */
    size_t zeroed;           /* how much of the image has since been cleared for the next */
    tas_buffer leaf_digests; /* of a plain block, little-endian, after its count */
    tas_cached_leaf *cached_leaves;
    size_t cached_leaf_count;
    uint64_t digest;
    bool digest_known;
} tas_block;

static inline bool tas_block_is_plain(const tas_block *block) {
    return !block->desc.io && !block->desc.heap;
}

static inline bool tas_block_is_callback(const tas_block *block) {
    return block->desc.io != NULL;
}

/* A heap, or a local block with no table: bytes of which nothing can be told. */
static inline bool tas_block_is_raw(const tas_block *block) {
    return block->desc.local && (!block->layout || block->layout->kind != TAS_STRUCT);
}

/* Of a plain block or a heap. */
static inline size_t tas_block_live_size(const tas_block *block) {
    return block->desc.heap ? tas_heap_size(block->desc.heap) : block->desc.size;
}

/* Takes the block's present contents as its defaults. */
tas_status tas_block_remember_defaults(tas_state *state, tas_block *block);

/* Writes all of a plain block's default bytes. */
tas_status tas_block_read_defaults(const tas_block *block, uint8_t *out);

#endif
