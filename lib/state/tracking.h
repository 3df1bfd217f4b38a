/* Knowing where a plain block or a heap was written, so as to skip the scan. */
#ifndef TAS_STATE_TRACKING_H
#define TAS_STATE_TRACKING_H

#include "state/block.h"

tas_status tas_tracking_check_desc(const tas_block_desc *desc);

/* For a block that is being added. */
void tas_tracking_start(tas_state *state, size_t index);
void tas_tracking_release(tas_state *state);

/* Points the block's region at its live bytes, and marks what the kernel saw written. */
void tas_tracking_collect(tas_state *state, size_t index);

/* Fails if a block with checked hints has changed where it was not marked. It marks all such
 * leaves, so each write is reported once, and none is lost. */
tas_status tas_tracking_check_hints(tas_state *state);

#endif
