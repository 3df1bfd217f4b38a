/* The game's allocator behind a meter, which can hold it to a hard limit. */
#ifndef TAS_BASE_MEMORY_H
#define TAS_BASE_MEMORY_H

#include <tasline/base.h>

typedef struct tas_memory {
    tas_allocator allocator;
    size_t used;
    size_t limit;              /* SIZE_MAX for none */
    size_t reserved;           /* under the limit, and promised to a use that must not be refused */
    size_t wanted;             /* the bytes that the limit last refused */
    struct tas_memory *parent; /* if set, this meter counts a share of that one's use */
    tas_status failure;        /* why the latest request was refused: TAS_ERROR_MEMORY or _BUDGET */
} tas_memory;

/* For an allocator that the game hands in, which may be null. */
tas_status tas_check_allocator(const tas_allocator *allocator);

/* A meter with no limit. A null allocator means malloc. */
tas_memory tas_memory_make(const tas_allocator *allocator);

/* On failure these return null, set `failure` and the message, and leave `old` as it was.
 * Sizes are above zero. */
void *tas_allocate(tas_memory *memory, size_t size);
void *tas_allocate_zeroed(tas_memory *memory, size_t size);
void *tas_resize(tas_memory *memory, void *old, size_t old_size, size_t new_size);
void tas_free(tas_memory *memory, void *old, size_t size);

/* The status to return once one of the above has failed; never TAS_OK. */
static inline tas_status tas_memory_failure(const tas_memory *memory) {
    return memory->failure == TAS_ERROR_BUDGET ? TAS_ERROR_BUDGET : TAS_ERROR_MEMORY;
}

/* Refuses `size` more bytes as an allocation would, if they pass the limit. */
tas_status tas_memory_check_room(tas_memory *memory, size_t size);

/* Grows an array to hold `count` items, geometrically. `array` is the address of its pointer. */
tas_status tas_grow_array(tas_memory *memory, void *array, size_t *capacity, size_t count,
                          size_t item_size);

#define TAS_GROW(memory, items, capacity, count)                                                   \
    ((count) <= (capacity)                                                                         \
         ? TAS_OK                                                                                  \
         : tas_grow_array(memory, &(items), &(capacity), count, sizeof *(items)))

#endif
