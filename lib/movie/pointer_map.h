/* A hash table by address, for walks over trees whose nodes are shared. */
#ifndef TAS_MOVIE_POINTER_MAP_H
#define TAS_MOVIE_POINTER_MAP_H

#include "base/memory.h"

/* What the values mean is up to the map's owner. */
typedef struct tas_mapping {
    const void *key; /* null in an empty slot */
    union {
        void *pointer;
        size_t index;
    };
    tas_frame frame;
} tas_mapping;

/* Zero it, and set `memory`. */
typedef struct tas_pointer_map {
    tas_memory *memory;
    tas_mapping *slots;
    size_t count;
    size_t capacity;
} tas_pointer_map;

/* Null if the key is not there. It is valid until the next is added. */
const tas_mapping *tas_pointer_map_find(const tas_pointer_map *map, const void *key);

/* The key is not there yet. */
tas_status tas_pointer_map_add(tas_pointer_map *map, tas_mapping mapping);

/* Leaves it empty. */
void tas_pointer_map_release(tas_pointer_map *map);

#endif
