/* Finds a state's blocks by name and by address. It gives their places in the order of adding. */
#ifndef TAS_STATE_BLOCK_INDEX_H
#define TAS_STATE_BLOCK_INDEX_H

#include "base/sorted.h"

#include <tasline/state.h>

#define TAS_NO_BLOCK SIZE_MAX

/* The memory of a plain block or a heap. */
typedef struct tas_extent {
    uintptr_t start;
    uintptr_t end;
    size_t block;
} tas_extent;

typedef struct tas_block_index {
    tas_sorted names;
    tas_sorted extents;
} tas_block_index;

tas_block_index tas_block_index_make(void);
void tas_block_index_release(tas_block_index *index, tas_memory *memory);

/* Adding cannot fail, once there is room. The desc's name must last, and neither it nor the memory
 * may be another block's. */
tas_status tas_block_index_make_room(tas_block_index *index, tas_memory *memory);
void tas_block_index_add(tas_block_index *index, const tas_block_desc *desc);

/* These give TAS_NO_BLOCK if there is none. */
size_t tas_block_named(const tas_block_index *index, const char *name);
size_t tas_block_overlapping(const tas_block_index *index, const void *data, size_t size);

/* The block that has `rank` others before it by name. */
size_t tas_block_by_rank(tas_block_index *index, size_t rank);

/* The extents that end after `address`, in order. Gives their number. */
size_t tas_extents_from(tas_block_index *index, uintptr_t address, const tas_extent **out);

#endif
