/* Seals deltas, a little at a time. */
#ifndef TAS_HISTORY_SEALER_H
#define TAS_HISTORY_SEALER_H

#include "history/encoding/deltas.h"
#include "history/encoding/keyframe.h"
#include "history/encoding/sealed.h"

typedef struct tas_sealer tas_sealer;

/* All that this points at must stay as it is until the sealer is destroyed. */
typedef struct tas_sealer_desc {
    tas_memory *memory;
    tas_keyframes *keyframes;
    const tas_deltas *deltas;
    /* The state before the first step, packed. If it is null, no region counts as dense. */
    const tas_keyframe *start;
    size_t piece_size;
    size_t reach;
} tas_sealer_desc;

tas_status tas_sealer_create(const tas_sealer_desc *desc, tas_sealer **out);
void tas_sealer_destroy(tas_sealer *sealer);

/* Whether much changes in each of these steps, and in many bytes of each line. */
static inline bool tas_lines_are_dense(size_t lines, size_t bytes, size_t steps) {
    return bytes >= 2048 * steps && bytes >= 8 * lines;
}

bool tas_sealer_has_dense_regions(const tas_sealer *sealer);

/* Does one short piece of work, and tells its size in bytes handled. A failure loses nothing. */
tas_status tas_sealer_work(tas_sealer *sealer, bool thorough, size_t *work);

/* The result so far. It has `packed` once it is whole, and may then be taken over and zeroed. */
tas_sealed *tas_sealer_result(tas_sealer *sealer);

void tas_sealed_release(tas_sealed *sealed, tas_memory *memory);

static inline size_t tas_sealed_size(const tas_sealed *sealed) {
    return sealed->packed_size + sealed->share_capacity * sizeof(tas_share);
}

#endif
