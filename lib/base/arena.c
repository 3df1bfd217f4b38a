#include "base/arena.h"

#include "base/bits.h"

#include <string.h>

enum {
    ALIGNMENT = 16,
    HEADER_SIZE = 32,
    SMALLEST_CHUNK = 512,
    LARGEST_SHARED_CHUNK = 64 * 1024
};

typedef struct tas_arena_chunk {
    struct tas_arena_chunk *next;
    size_t size;
    size_t used;
} chunk;

static chunk *add_chunk(tas_arena *arena, size_t need) {
    size_t shared = tas_min(tas_max(arena->size / 2, SMALLEST_CHUNK), LARGEST_SHARED_CHUNK);
    bool dedicated = need > shared / 4;
    size_t size = HEADER_SIZE + (dedicated ? need : shared);
    chunk *added = tas_allocate(arena->memory, size);
    if (!added) {
        return NULL;
    }
    /* A chunk that is full at once goes second, so that the first keeps filling. */
    chunk **link = dedicated && arena->chunks ? &arena->chunks->next : &arena->chunks;
    *added = (chunk){.next = *link, .size = size, .used = HEADER_SIZE};
    *link = added;
    arena->size += size;
    return added;
}

void *tas_arena_allocate(tas_arena *arena, size_t size) {
    size_t need = tas_round_up(tas_min(size, SIZE_MAX / 2), ALIGNMENT);
    chunk *from = arena->chunks;
    if (!from || need > from->size - from->used) {
        from = add_chunk(arena, need);
        if (!from) {
            return NULL;
        }
    }
    from->used += need;
    return (uint8_t *)from + from->used - need;
}

void *tas_arena_copy(tas_arena *arena, const void *bytes, size_t size) {
    void *copy = tas_arena_allocate(arena, size);
    return copy && size > 0 ? memcpy(copy, bytes, size) : copy;
}

void tas_arena_release(tas_arena *arena) {
    while (arena->chunks) {
        chunk *first = arena->chunks;
        arena->chunks = first->next;
        tas_free(arena->memory, first, first->size);
    }
    arena->size = 0;
}
