/* The inside of a snapshot. One is built by creating it, filling in and indexing each block, and
 * sealing it. All that it points to lies in its arena or its buffers. */
#ifndef TAS_STATE_SNAPSHOT_H
#define TAS_STATE_SNAPSHOT_H

#include "base/buffer.h"
#include "state/entry.h"
#include "state/snapshot/identity.h"

#include <tasline/state.h>

typedef struct tas_saved_block {
    const char *name;
    uint64_t digest;
    bool own_hash;
    bool plain; /* it has one entry, with no name */
    bool local; /* if not plain as well, it has no entries */
    bool heap;
    bool unhashed;       /* as in tas_block */
    tas_entries entries; /* sorted */
    size_t *ordinals;    /* for each entry, how many of its name come before it */

    /* All the bytes of a plain block or a heap, which mean something only to their own state. */
    const uint8_t *native;
    size_t native_size;
} tas_saved_block;

struct tas_snapshot {
    tas_memory memory;
    tas_arena arena;
    const char *game;
    uint32_t version;
    tas_identity *source; /* of its state, which may be gone; null if from a file or a peer */
    uint64_t hash;
    tas_saved_block *blocks; /* in name order */
    size_t block_count;
    tas_buffer names; /* of one that was opened: its savestate's chunks, decompressed */
    tas_buffer data;
};

/* The snapshot has no source, and its blocks are zeroed. */
tas_status tas_snapshot_create(const tas_allocator *allocator, const char *game, uint32_t version,
                               size_t block_count, tas_snapshot **out);

/* Sorts the entries, and works out `ordinals`. */
tas_status tas_snapshot_index_block(tas_snapshot *snapshot, tas_saved_block *block);

/* Works out the hash from the blocks' digests. */
tas_status tas_snapshot_seal(tas_snapshot *snapshot);

/* What a local block is called in a message. */
static inline const char *tas_local_kind(bool heap) {
    return heap ? "heap" : "local block";
}

/* Null if there is none. */
const tas_saved_block *tas_snapshot_find_block(const tas_snapshot *snapshot, const char *name);

#endif
