/* Hashing the live state, reusing the digests of leaves that have not changed. */
#ifndef TAS_STATE_HASH_H
#define TAS_STATE_HASH_H

#include "state/block.h"

/* Works out a plain block's `spans`. */
tas_status tas_block_map_leaves(tas_block *block);

#endif
