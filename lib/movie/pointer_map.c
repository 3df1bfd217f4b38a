#include "movie/pointer_map.h"

#include "base/bits.h"
#include "base/error.h"

enum {
    FIRST_CAPACITY = 64 /* it doubles, and so is always a power of two */
};

/* The key's slot, or the empty one that it would take. */
static tas_mapping *slot_for(tas_mapping *slots, size_t capacity, const void *key) {
    size_t index = (size_t)(((uint64_t)(uintptr_t)key * 0x9E3779B97F4A7C15U) >> 32);
    for (;; index++) {
        tas_mapping *slot = &slots[index & (capacity - 1)];
        if (!slot->key || slot->key == key) {
            return slot;
        }
    }
}

const tas_mapping *tas_pointer_map_find(const tas_pointer_map *map, const void *key) {
    const tas_mapping *slot = map->count > 0 ? slot_for(map->slots, map->capacity, key) : NULL;
    return slot && slot->key ? slot : NULL;
}

static tas_status grow(tas_pointer_map *map) {
    size_t capacity = tas_max(map->capacity * 2, FIRST_CAPACITY);
    tas_mapping *slots = tas_allocate_zeroed(map->memory, capacity * sizeof *slots);
    if (!slots) {
        return tas_memory_failure(map->memory);
    }
    for (size_t i = 0; i < map->capacity; i++) {
        if (map->slots[i].key) {
            *slot_for(slots, capacity, map->slots[i].key) = map->slots[i];
        }
    }
    tas_free(map->memory, map->slots, map->capacity * sizeof *slots);
    map->slots = slots;
    map->capacity = capacity;
    return TAS_OK;
}

tas_status tas_pointer_map_add(tas_pointer_map *map, tas_mapping mapping) {
    if (map->count >= map->capacity / 2) {
        TAS_TRY(grow(map));
    }
    *slot_for(map->slots, map->capacity, mapping.key) = mapping;
    map->count++;
    return TAS_OK;
}

void tas_pointer_map_release(tas_pointer_map *map) {
    tas_free(map->memory, map->slots, map->capacity * sizeof *map->slots);
    *map = (tas_pointer_map){.memory = map->memory};
}
