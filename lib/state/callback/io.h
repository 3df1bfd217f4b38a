/* Running a callback block's function. */
#ifndef TAS_STATE_IO_H
#define TAS_STATE_IO_H

#include "state/block.h"

/* Replaces the contents of `image`, which grows from `memory`. */
tas_status tas_io_save(tas_state *state, tas_block *block, tas_buffer *image, tas_memory *memory);

/* Saves to nowhere, and tells the memory that the function transfers. */
tas_status tas_io_trace(tas_state *state, tas_block *block, tas_range_fn trace, void *user);

/* Feeds the entries, which game `version` saved, to the block's `io` or `check_io`. */
tas_status tas_io_load(tas_state *state, tas_block *block, tas_io_fn function, tas_entries entries,
                       uint32_t version);

#endif
