/* A state made ready to travel: an uncompressed savestate, cut into leaves that have digests.
 *
 * The cuts follow from the bytes just before them, so two states that are mostly alike have mostly
 * the same leaves, even where an entry has grown and shifted the rest. */
#ifndef TAS_MATCH_PARCEL_H
#define TAS_MATCH_PARCEL_H

#include "base/buffer.h"

#include <tasline/state.h>

enum {
    TAS_SMALLEST_LEAF = 2 << 10, /* but for the last */
    TAS_LARGEST_LEAF = 8 << 10
};

/* What the transfers of one peer share. It must not move. */
typedef struct tas_allowance {
    tas_memory *memory;
    size_t limit;       /* the bytes of one transfer */
    tas_memory foreign; /* meters the snapshots from other peers; its limit is that of a state */
    size_t work;        /* what is left of this tick's, in about the nanoseconds that it takes */
} tas_allowance;

/* Taking a snapshot cannot be spread out, so nothing more is done on its tick. */
#define TAS_WORK_OF_A_COPY SIZE_MAX

static inline void tas_allowance_spend(tas_allowance *allowance, size_t work) {
    allowance->work -= work < allowance->work ? work : allowance->work;
}

typedef struct tas_leaf {
    uint64_t digest;
    size_t offset;
    size_t size;
} tas_leaf;

typedef struct tas_parcel {
    tas_memory *memory;
    size_t holders;
    tas_frame frame;
    const tas_snapshot *source; /* null once it is written */
    tas_snapshot *owned;
    tas_buffer bytes;
    size_t cut; /* the bytes before this are in leaves */
    tas_leaf *leaves;
    size_t leaf_count;
    size_t leaf_capacity;
} tas_parcel;

/* Both make one that is yet to be prepared. The first borrows the snapshot until then. The second
 * takes it over, even if it fails. */
tas_status tas_parcel_borrow(tas_memory *memory, const tas_snapshot *snapshot, tas_frame frame,
                             tas_parcel **out);
tas_status tas_parcel_wrap(tas_memory *memory, tas_snapshot *snapshot, tas_frame frame,
                           tas_parcel **out);

/* Both take null. The second sets the pointer to null. */
tas_parcel *tas_parcel_share(tas_parcel *parcel);
void tas_parcel_release(tas_parcel **parcel);

/* Writes and cuts it, as far as this tick's work goes. After any failure but
 * TAS_ERROR_MEMORY it is ready, and has no leaves. */
tas_status tas_parcel_prepare(tas_parcel *parcel, tas_allowance *allowance);

static inline bool tas_parcel_is_ready(const tas_parcel *parcel) {
    return !parcel->source && parcel->cut == parcel->bytes.size;
}

#endif
