/* A segment is a first frame and the steps that lead on from it, as deltas or sealed. Position P
 * in it is the frame after P steps. */
#ifndef TAS_HISTORY_SEGMENT_H
#define TAS_HISTORY_SEGMENT_H

#include "history/deltas.h"
#include "history/keyframe.h"
#include "history/sealed.h"

typedef struct tas_segment {
    tas_frame first;
    uint32_t steps;
    uint32_t stride;   /* frames a step, while that is regular */
    uint32_t *offsets; /* after that: for each step, the frame that it reaches, less `first` */
    size_t offset_capacity;

    tas_keyframe *keyframe; /* of the first frame, or null */
    tas_deltas deltas;
    tas_sealed sealed;

    struct tas_segment *next_pending;
    bool pending; /* it may have something to pack or seal */
    bool joined;  /* its first frame is the last of the segment before, to the byte */
    bool pinned;  /* in use: eviction must pass it by */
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

/* Notes that the next step will reach `frame`, at most UINT32_MAX after the first. */
tas_status tas_segment_plan_step(tas_segment *segment, tas_memory *memory, tas_frame frame);

#endif
