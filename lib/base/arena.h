/* Many allocations that are freed together. */
#ifndef TAS_BASE_ARENA_H
#define TAS_BASE_ARENA_H

#include "base/memory.h"

typedef struct tas_arena {
    tas_memory *memory;
    struct tas_arena_chunk *chunks; /* the one being filled comes first */
    size_t size;                    /* all that it has taken from `memory` */
} tas_arena;

/* Uninitialised and aligned as by malloc; a size of zero is fine. Null on failure, for which see
 * tas_memory_failure(). */
void *tas_arena_allocate(tas_arena *arena, size_t size);
void *tas_arena_copy(tas_arena *arena, const void *bytes, size_t size);
void tas_arena_release(tas_arena *arena);

#endif
