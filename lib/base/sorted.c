#include "base/sorted.h"

#include "base/bits.h"

#include <stdlib.h>
#include <string.h>

/* Of the run that ends after so many items. */
static size_t run_length(size_t end) {
    return (size_t)1 << tas_lowest_bit(end);
}

static uint8_t *run_before(const tas_sorted *set, size_t end) {
    return set->items + (end - run_length(end)) * set->item_size;
}

const void *tas_sorted_find(const tas_sorted *set, const void *key) {
    const void *found = NULL;
    for (size_t end = set->count; end > 0 && !found; end -= run_length(end)) {
        found = bsearch(key, run_before(set, end), run_length(end), set->item_size, set->compare);
    }
    return found;
}

tas_status tas_sorted_make_room(tas_sorted *set, tas_memory *memory) {
    return set->count < set->capacity ? TAS_OK
                                      : tas_grow_array(memory, (void *)&set->items, &set->capacity,
                                                       set->count + 1, set->item_size);
}

void tas_sorted_add(tas_sorted *set, const void *item) {
    memcpy(set->items + set->count++ * set->item_size, item, set->item_size);
    qsort(run_before(set, set->count), run_length(set->count), set->item_size, set->compare);
    set->in_order = false;
}

const void *tas_sorted_items(tas_sorted *set) {
    if (!set->in_order && set->count > 0) {
        qsort(set->items, set->count, set->item_size, set->compare);
        set->in_order = true;
    }
    return set->items;
}

void tas_sorted_release(tas_sorted *set, tas_memory *memory) {
    tas_free(memory, set->items, set->capacity * set->item_size);
}
