/* A segment is a first frame and the steps that lead on from it, as deltas or sealed. Position P
 * in it is the frame after P steps. */
#ifndef TAS_HISTORY_SEGMENT_H
#define TAS_HISTORY_SEGMENT_H

#include "history/encoding/sealer.h"
#include "history/encoding/unsealer.h"
#include "history/store.h"

#include <tasline/base.h>

typedef struct tas_segment {
    tas_frame first;
    uint32_t steps;
    uint32_t stride;   /* frames a step, while that is regular */
    uint32_t *offsets; /* after that: for each step, the frame that it reaches, less `first` */
    size_t offset_capacity;
    size_t first_size; /* of the regions that resize */
    size_t largest_size;
    bool joined; /* its first frame is the last of the segment before, to the byte */
    bool pending;
    struct tas_segment *next_pending;

    tas_keyframe *keyframe; /* of the first frame, or null */
    tas_deltas deltas;
    tas_sealer *sealer;
    tas_sealed sealed;
    tas_unsealer *unsealer;
} tas_segment;

static inline tas_frame tas_segment_frame(const tas_segment *segment, size_t position) {
    return segment->first + (segment->offsets && position > 0
                                 ? segment->offsets[position - 1]
                                 : (tas_frame)position * segment->stride);
}

static inline tas_frame tas_segment_last(const tas_segment *segment) {
    return tas_segment_frame(segment, segment->steps);
}

static inline bool tas_segment_is_sealed(const tas_segment *segment) {
    return segment->sealed.packed != NULL;
}

/* The last position at or before `frame`, which is not before the first. */
size_t tas_segment_position(const tas_segment *segment, tas_frame frame);

/* How many frames lie between `frame` and the segment. */
tas_frame tas_segment_distance(const tas_segment *segment, tas_frame frame);

/* A segment of no steps, whose first frame is what the shadow holds. */
tas_status tas_segment_create(tas_store *store, tas_frame first, tas_segment **out);
void tas_segment_destroy(tas_store *store, tas_segment *segment);

/* Keeps only its first `steps` steps. */
void tas_segment_cut(tas_store *store, tas_segment *segment, size_t steps);

/* Adding a step takes two calls, so that all that can fail comes first. This one takes the delta
 * from the shadow, which is at `position`, to the live bytes, and accepts them; see
 * tas_delta_take(). In a sealed segment the position must be 0. `frame` is at most UINT32_MAX after
 * the first. */
tas_status tas_segment_begin_step(tas_store *store, tas_segment *segment, size_t position,
                                  tas_frame frame, size_t most, tas_delta *out);

/* The step takes the place of those from `position` on; or it is thrown away. */
void tas_segment_commit_step(tas_store *store, tas_segment *segment, size_t position,
                             tas_frame frame);
void tas_segment_discard_step(tas_store *store, tas_segment *segment);

/* Gets and touches the memory for its next step, so that the step waits for neither. */
void tas_segment_expect_step(tas_store *store, tas_segment *segment);

/* Puts it in the store's list of those with something to pack or seal, or takes it out. */
void tas_segment_set_pending(tas_store *store, tas_segment *segment, bool pending);

/* Exchanges its deltas for what its sealer has finished. */
tas_status tas_segment_finish_sealing(tas_store *store, tas_segment *segment);
void tas_segment_stop_sealing(tas_segment *segment);

/* Gives a sealed segment an unsealer, in place of one that does not serve `keep`. If `keep` is null
 * it takes any room that it needs from the other, and the budget never refuses. */
tas_status tas_segment_open(tas_store *store, tas_segment *segment, const tas_segment *keep);
void tas_segment_close(tas_store *store, tas_segment *segment);

#endif
