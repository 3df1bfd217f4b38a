/* Steps back through columns at the cost of what each step changed, where tas_columns_move() reads
 * them all. Every group of columns waits on the date of its latest change that is still to undo. */
#ifndef TAS_HISTORY_REWIND_INDEX_H
#define TAS_HISTORY_REWIND_INDEX_H

#include "history/encoding/columns.h"
#include "history/encoding/sealed.h"

typedef struct tas_rewind_index tas_rewind_index;

/* For going back from the state after `position` steps. Null if memory is short. The stream must
 * stay until it is destroyed. */
tas_rewind_index *tas_rewind_index_create(tas_memory *memory, const tas_sealed *sealed,
                                          const uint8_t *stream, size_t position);
void tas_rewind_index_destroy(tas_rewind_index *index);

/* Enters up to `count` more groups, and returns how many are left. */
size_t tas_rewind_index_fill(tas_rewind_index *index, size_t count);

size_t tas_rewind_index_position(const tas_rewind_index *index);

/* Undoes steps down to `position`. No group may be left to enter. */
void tas_rewind_index_go_back(tas_rewind_index *index, tas_shadow *shadow, size_t position);

#endif
