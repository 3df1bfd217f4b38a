/* A block's contents, wherever they are kept, are a list of entries. A plain block has one, with an
 * empty name. */
#ifndef TAS_STATE_ENTRY_H
#define TAS_STATE_ENTRY_H

#include "base/layout.h"

typedef struct tas_entry {
    const char *name;
    const tas_layout *layout;
    size_t count;
    const uint8_t *data; /* packed, and aligned as by malloc */
} tas_entry;

typedef struct tas_entries {
    const tas_entry *items;
    size_t count;
} tas_entries;

static inline size_t tas_entry_size(const tas_entry *entry) {
    return entry->count * entry->layout->packed_size;
}

/* Whether the entry can be unpacked as it is into `count` elements of `layout`. If not, it fails
 * with TAS_ERROR_MISMATCH. */
tas_status tas_entry_check_fit(const tas_entry *entry, const tas_layout *layout, size_t count);

/* Sets the described fields of `count` elements from the entry. */
tas_status tas_entry_load(const tas_entry *entry, const tas_layout *layout, size_t count,
                          void *native);

#endif
