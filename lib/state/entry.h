/* A block's contents, wherever they are kept, are a list of entries. A plain block has one, with an
 * empty name. */
#ifndef TAS_STATE_ENTRY_H
#define TAS_STATE_ENTRY_H

#include "base/migration.h"

typedef struct tas_entry {
    const char *name;
    const tas_layout *layout;
    size_t count;
    const uint8_t *data; /* packed, and aligned as by malloc */
} tas_entry;

typedef struct tas_entries {
    const tas_entry *items;
    size_t count;
    const tas_entry *const *by_name; /* null unless sorted; those of one name in their own order */
} tas_entries;

static inline size_t tas_entry_size(const tas_entry *entry) {
    return entry->count * entry->layout->packed_size;
}

/* Whether the entry can be unpacked as it is into `count` elements of `layout`. */
static inline bool tas_entry_fits(const tas_entry *entry, const tas_layout *layout, size_t count) {
    return entry->layout->schema == layout->schema && entry->count == count;
}

/* Writes what the entry has values for into `count` elements of `layout`. If some would be lost it
 * writes nothing, and fails with TAS_ERROR_MISMATCH. */
tas_status tas_entry_migrate(const tas_entry *entry, const tas_layout *layout, size_t count,
                             tas_form form, tas_memory *memory, void *out);

/* These work out `by_name`, which the two below need. */
tas_status tas_entries_sort(tas_entries *entries, tas_arena *arena);
void tas_entries_sort_into(tas_entries *entries, const tas_entry **room);

/* Where those of one name lie in `by_name`. */
tas_span tas_entries_named(const tas_entries *entries, const char *name);

/* The one that has `ordinal` namesakes before it, or null. */
const tas_entry *tas_entries_find(const tas_entries *entries, const char *name, size_t ordinal);

#endif
