#include "state/block_index.h"

#include "base/error.h"

#include <string.h>

typedef struct named {
    const char *name;
    size_t block;
} named;

static int compare_names(const void *one, const void *other) {
    return strcmp(((const named *)one)->name, ((const named *)other)->name);
}

/* Those that overlap are equal. */
static int compare_extents(const void *first, const void *second) {
    const tas_extent *one = first;
    const tas_extent *other = second;
    return (one->start >= other->end) - (other->start >= one->end);
}

tas_block_index tas_block_index_make(void) {
    return (tas_block_index){
        .names = {.item_size = sizeof(named), .compare = compare_names},
        .extents = {.item_size = sizeof(tas_extent), .compare = compare_extents},
    };
}

void tas_block_index_release(tas_block_index *index, tas_memory *memory) {
    tas_sorted_release(&index->names, memory);
    tas_sorted_release(&index->extents, memory);
}

tas_status tas_block_index_make_room(tas_block_index *index, tas_memory *memory) {
    TAS_TRY(tas_sorted_make_room(&index->names, memory));
    return tas_sorted_make_room(&index->extents, memory);
}

void tas_block_index_add(tas_block_index *index, const tas_block_desc *desc) {
    size_t block = index->names.count;
    uintptr_t start = (uintptr_t)desc->data;
    tas_sorted_add(&index->names, &(named){desc->name, block});
    if (desc->size > 0) {
        tas_sorted_add(&index->extents, &(tas_extent){start, start + desc->size, block});
    }
}

size_t tas_block_named(const tas_block_index *index, const char *name) {
    const named *found = tas_sorted_find(&index->names, &(named){.name = name});
    return found ? found->block : TAS_NO_BLOCK;
}

size_t tas_block_overlapping(const tas_block_index *index, const void *data, size_t size) {
    tas_extent key = {.start = (uintptr_t)data, .end = (uintptr_t)data + size};
    const tas_extent *found = size > 0 ? tas_sorted_find(&index->extents, &key) : NULL;
    return found ? found->block : TAS_NO_BLOCK;
}

size_t tas_block_by_rank(tas_block_index *index, size_t rank) {
    return ((const named *)tas_sorted_items(&index->names))[rank].block;
}

size_t tas_extents_from(tas_block_index *index, uintptr_t address, const tas_extent **out) {
    const tas_extent *extents = tas_sorted_items(&index->extents);
    size_t low = 0;
    for (size_t high = index->extents.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (extents[middle].end <= address) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    *out = extents ? extents + low : NULL;
    return index->extents.count - low;
}
