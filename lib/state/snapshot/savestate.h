/* What the savestate's reader and writer agree on; see docs/format.md. */
#ifndef TAS_STATE_SAVESTATE_H
#define TAS_STATE_SAVESTATE_H

#include "base/bits.h"
#include "state/entry.h"

#define TAS_SCHEMAS_TAG "SCHM"
#define TAS_BLOCKS_TAG "BLKS"
#define TAS_DATA_TAG "DATA"

enum {
    TAS_SCHEMAS_SIZE_LIMIT = 4 << 20,
    TAS_BLOCKS_SIZE_LIMIT = 256 << 20,
    TAS_SCHEMA_LIMIT = 1 << 16,
    TAS_BLOCK_LIMIT = 1 << 20,
    TAS_ENTRY_LIMIT = 1 << 24, /* in all blocks together */
    TAS_DATA_ALIGNMENT = 16
};

enum {
    TAS_BLOCK_CALLBACK = 1,
    TAS_BLOCK_OWN_HASH = 2
};

/* An element takes a byte even if it has no values, since a callback will allocate by the count. */
static inline size_t tas_filed_element_size(const tas_layout *layout) {
    return tas_max(layout->packed_size, 1);
}

static inline size_t tas_filed_size(const tas_entry *entry) {
    return tas_round_up(entry->count * tas_filed_element_size(entry->layout), TAS_DATA_ALIGNMENT);
}

#endif
