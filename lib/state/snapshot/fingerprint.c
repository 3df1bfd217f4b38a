/* The digest of a state's schemas, which tells whether two hashes can be compared. */
#include "state/digest.h"
#include "state/snapshot/snapshot.h"
#include "state/state.h"

#include <string.h>
#include <xxhash.h>

/* `layout` is null for a callback block, a heap, or a local block with no table. */
static uint64_t add_block(uint64_t digest, const char *name, bool own_hash,
                          const tas_layout *layout, size_t count) {
    const uint64_t words[] = {
        tas_digest_word(digest),
        tas_digest_word(XXH3_64bits(name, strlen(name))),
        tas_digest_word(own_hash),
        tas_digest_word(layout ? layout->schema : 0),
        tas_digest_word(layout ? count : 0),
    };
    return tas_digest_of_words(words, TAS_COUNT(words));
}

uint64_t tas_state_schema(tas_state *state) {
    uint64_t digest = 0;
    for (size_t i = 0; i < state->block_count; i++) {
        const tas_block *block = &state->blocks[tas_block_by_rank(&state->index, i)];
        digest = add_block(digest, block->desc.name, block->desc.hash != NULL,
                           tas_block_is_raw(block) ? NULL : block->layout, block->count);
    }
    return digest;
}

uint64_t tas_snapshot_schema(const tas_snapshot *snapshot) {
    uint64_t digest = 0;
    for (size_t i = 0; i < snapshot->block_count; i++) {
        const tas_saved_block *block = &snapshot->blocks[i];
        tas_entry entry = block->plain ? block->entries.items[0] : (tas_entry){0};
        digest = add_block(digest, block->name, block->own_hash, entry.layout, entry.count);
    }
    return digest;
}
