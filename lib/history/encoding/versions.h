/* The changed lines of dense regions as they are, in frame order. In a physics engine, a frame's
 * values repeat each other and the frame before, where their differences do not.
 *
 * A region is cut into stripes, so that the version before is always within zstd's reach. Version 0
 * is the state before the first step, in every line that any step changes.
 *
 *   each stripe:   region, stripe, and the words in a bitmap of its lines, as varints
 *   each version:  the bitmap of its lines, and those lines */
#ifndef TAS_HISTORY_VERSIONS_H
#define TAS_HISTORY_VERSIONS_H

#include "history/encoding/deltas.h"
#include "history/encoding/keyframe.h"

enum {
    TAS_STRIPE_SIZE = 128 << 10
};

typedef struct tas_versioner tas_versioner;

/* It takes the regions that are `dense`. `start` is the state before the first step, in which each
 * of those has pages of its own. All must stay until it is destroyed. */
tas_status tas_versioner_create(tas_memory *memory, const tas_deltas *deltas, const bool *dense,
                                tas_keyframes *keyframes, const tas_keyframe *start,
                                tas_versioner **out);
void tas_versioner_destroy(tas_versioner *versioner);

/* Appends one version to `stream`. A failure loses nothing. */
tas_status tas_versioner_work(tas_versioner *versioner, tas_buffer *stream, tas_progress *out);

/* As tas_columns_move(). */
void tas_versions_move(const uint8_t *stream, size_t size, size_t steps, tas_shadow *shadow,
                       size_t from, size_t to);

#endif
