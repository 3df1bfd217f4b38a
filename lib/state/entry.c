#include "state/entry.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

tas_status tas_entry_migrate(const tas_entry *entry, const tas_layout *layout, size_t count,
                             tas_form form, tas_memory *memory, void *out) {
    tas_arena arena = {.memory = memory};
    const tas_migration *migration = NULL;
    tas_status status = tas_migration_plan(&arena, entry->layout, layout, form, &migration);
    if (status == TAS_OK && entry->count > count) {
        status =
            TAS_ERROR(TAS_ERROR_MISMATCH, "it was saved with %zu elements, but has room for %zu",
                      entry->count, count);
    }
    if (status == TAS_OK) {
        tas_migration_apply(migration, entry->data, entry->count, out);
    }
    tas_arena_release(&arena);
    return status;
}

static int compare_entries(const void *left, const void *right) {
    const tas_entry *a = *(const tas_entry *const *)left;
    const tas_entry *b = *(const tas_entry *const *)right;
    int order = strcmp(a->name, b->name);
    return order != 0 ? order : (a > b) - (a < b);
}

void tas_entries_sort_into(tas_entries *entries, const tas_entry **room) {
    for (size_t i = 0; i < entries->count; i++) {
        room[i] = &entries->items[i];
    }
    qsort((void *)room, entries->count, sizeof(const tas_entry *), compare_entries);
    entries->by_name = room;
}

tas_status tas_entries_sort(tas_entries *entries, tas_arena *arena) {
    const tas_entry **sorted =
        (const tas_entry **)tas_arena_allocate(arena, entries->count * sizeof(const tas_entry *));
    if (!sorted) {
        return tas_memory_failure(arena->memory);
    }
    tas_entries_sort_into(entries, sorted);
    return TAS_OK;
}

/* The first place whose name compares with `name` as at least `order`. */
static size_t bound(const tas_entries *entries, const char *name, int order) {
    size_t low = 0;
    for (size_t high = entries->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (strcmp(entries->by_name[middle]->name, name) < order) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

tas_span tas_entries_named(const tas_entries *entries, const char *name) {
    return (tas_span){bound(entries, name, 0), bound(entries, name, 1)};
}

const tas_entry *tas_entries_find(const tas_entries *entries, const char *name, size_t ordinal) {
    tas_span named = tas_entries_named(entries, name);
    return ordinal < named.end - named.begin ? entries->by_name[named.begin + ordinal] : NULL;
}
