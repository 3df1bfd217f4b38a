/* Listing the game's memory that a state holds. */
#include "state/callback/io.h"
#include "state/state.h"

tas_status tas_state_visit_memory(tas_state *state, tas_range_fn visit, void *user) {
    TAS_NEED(state);
    TAS_NEED(visit);
    TAS_TRY(tas_state_check_usable(state));
    for (size_t i = 0; i < state->block_count; i++) {
        tas_block *block = &state->blocks[i];
        if (tas_block_is_callback(block)) {
            TAS_TRY(tas_in_block(block, tas_io_trace(state, block, visit, user)));
        } else {
            visit(user, block->desc.data, block->desc.size);
        }
    }
    return TAS_OK;
}
