/* The inside of a state, for this layer alone. */
#ifndef TAS_STATE_STATE_H
#define TAS_STATE_STATE_H

#include "base/error.h"
#include "shadow/watch.h"
#include "state/attach.h"
#include "state/block.h"
#include "state/block_index.h"
#include "state/callback/entry_names.h"
#include "state/snapshot/identity.h"

struct tas_state {
    tas_memory memory; /* all but the working set; it has no limit */
    tas_memory working;
    const char *game;
    uint32_t version;
    tas_identity *identity;

    tas_block *blocks; /* in the order of adding, as are the shadow's regions */
    size_t block_count;
    size_t block_capacity;
    tas_block_index index;

    tas_entry_names entry_names;
    /* Room to read any image that has been saved, so that an undo needs no memory. */
    tas_entry *entries;
    const tas_entry **sorted_entries;
    size_t *taken;
    size_t entry_capacity;
    size_t sorted_capacity;
    size_t taken_capacity;

    tas_shadow shadow;
    bool has_shadow;
    tas_buffer digests; /* scratch for hashing, in the working set */

    tas_watch watch;

    tas_owner owner;
    const tas_block *calling; /* the block whose callback is running */
    bool lost;
};

/* Refuses a restore that the game asks for under a timeline or a match. */
tas_status tas_state_check_restorable(const tas_state *state);

/* These go around each of a block's callbacks. The second takes what the first gave. */
static inline unsigned tas_callback_begin(tas_state *state, const tas_block *block) {
    state->calling = block;
    return tas_message_count();
}

static inline tas_status tas_callback_end(tas_state *state, unsigned begun, tas_status status) {
    state->calling = NULL;
    return tas_callback_status(status, begun);
}

/* Calls the block's own hash function. */
static inline tas_status tas_block_own_hash(tas_state *state, const tas_block *block,
                                            uint64_t *out) {
    *out = 0;
    unsigned begun = tas_callback_begin(state, block);
    return tas_callback_end(state, begun, block->desc.hash(block->desc.user, out));
}

/* Names the block in the message of a failure. */
static inline tas_status tas_in_block(const tas_block *block, tas_status status) {
    return status == TAS_OK ? TAS_OK : TAS_ERROR_IN(status, "block \"%s\"", block->desc.name);
}

/* Saves a callback block to its image, at which its region then points. */
tas_status tas_state_save_image(tas_state *state, size_t block);

#endif
