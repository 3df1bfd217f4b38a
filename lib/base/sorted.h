/* A set in an array, which takes items in any order at O(log² n) each.
 *
 * The array is a row of sorted runs, one for each bit of the count, longest first. A wholly sorted
 * array is such a row too. */
#ifndef TAS_BASE_SORTED_H
#define TAS_BASE_SORTED_H

#include "base/memory.h"

/* Zero it, and set the first two. */
typedef struct tas_sorted {
    size_t item_size;
    int (*compare)(const void *one, const void *other);
    uint8_t *items;
    size_t count;
    size_t capacity;
    bool in_order;
} tas_sorted;

/* An item that compares equal to `key`, or null. */
const void *tas_sorted_find(const tas_sorted *set, const void *key);

/* Adding cannot fail, once there is room for one more. */
tas_status tas_sorted_make_room(tas_sorted *set, tas_memory *memory);
void tas_sorted_add(tas_sorted *set, const void *item);

/* All the items in order. Only the first call after an addition takes time. */
const void *tas_sorted_items(tas_sorted *set);

void tas_sorted_release(tas_sorted *set, tas_memory *memory);

#endif
