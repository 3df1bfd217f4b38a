/* Hashing the live state, reusing the digests of leaves that have not changed. */
#ifndef TAS_STATE_HASH_H
#define TAS_STATE_HASH_H

#include "state/block.h"

/* Works out a plain block's `spans`. */
tas_status tas_block_map_leaves(tas_block *block);

void tas_block_forget_digests(tas_block *block, tas_memory *working);

/* Calls the block's own hash function. */
tas_status tas_block_own_hash(tas_state *state, const tas_block *block, uint64_t *out);

#endif
