/* What a history's segments are made from: its meters, its codec and its keyframes' pages. */
#ifndef TAS_HISTORY_STORE_H
#define TAS_HISTORY_STORE_H

#include "history/encoding/keyframe.h"

enum {
    TAS_UNSEALERS = 2 /* the playhead's segment, and the next one that a rewind will need */
};

typedef struct tas_store {
    tas_shadow *shadow;
    uint32_t window; /* if set, nothing is compressed and there are no keyframes */

    tas_memory *memory; /* the state's working memory, of which the others count a share */
    tas_memory sealed_memory;
    tas_memory recent_memory;
    tas_memory unsealed_memory;
    size_t *stored_by_region; /* what is shared, and then each region's bytes of the frames */

    tas_codec codec;
    tas_keyframes keyframes;
    tas_buffer spare; /* for the next deltas, since fresh memory is slow to touch */

    /* The largest unsealer always has room, so that a held frame can always be restored. */
    size_t unsealing_room;
    size_t unsealing_reserved;

    struct tas_segment *pending; /* those that may have something to pack or seal, oldest first */
    struct tas_segment *unsealed[TAS_UNSEALERS];
} tas_store;

/* The shadow has its regions. Release it even if this fails. A store must not move. */
tas_status tas_store_init(tas_store *store, tas_shadow *shadow, uint32_t window, int level,
                          size_t budget);
void tas_store_release(tas_store *store);

/* The bytes that go when every frame is forgotten. */
size_t tas_store_evictable(const tas_store *store);

/* The part of the budget that the working set leaves for those. */
size_t tas_store_spendable(const tas_store *store);

/* Reserves what the unsealers do not have of `room`. Call it after any change to them. */
void tas_store_reserve_unsealing(tas_store *store, size_t room);

/* Gives an empty buffer the spare one's memory, or keeps a buffer's as the spare. */
void tas_store_reuse(tas_store *store, tas_buffer *buffer);
void tas_store_recycle(tas_store *store, tas_buffer *buffer);

/* Frees what it keeps only for speed. */
void tas_store_rest(tas_store *store);

#endif
