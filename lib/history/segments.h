/* A list of segments in frame order, and the frame among them that the shadow holds.
 *
 * Joined segments form a run, through which the shadow can move either way. Every run has an
 * anchor: a keyframe, or the shadow. One that loses its last anchor is pruned. */
#ifndef TAS_HISTORY_SEGMENTS_H
#define TAS_HISTORY_SEGMENTS_H

#include "history/segment.h"

typedef struct tas_segments {
    tas_store *store;
    tas_segment **items;
    size_t count;
    size_t capacity;
    tas_frame shadow_frame; /* or TAS_NO_FRAME */
} tas_segments;

static inline tas_segments tas_segments_make(tas_store *store) {
    return (tas_segments){.store = store, .shadow_frame = TAS_NO_FRAME};
}

/* Leaves it empty. */
void tas_segments_release(tas_segments *list);

/* How many segments start at or before `frame`. The last of them has the nearest held frame. */
size_t tas_segments_through(const tas_segments *list, tas_frame frame);
tas_segment *tas_segments_find(const tas_segments *list, tas_frame frame);
tas_frame tas_segments_nearest(const tas_segments *list, tas_frame frame);

/* Inserting needs room, and a segment that overlaps no other. */
tas_status tas_segments_reserve(tas_segments *list, size_t more);
void tas_segments_insert(tas_segments *list, tas_segment *segment);

/* The shadow now holds this frame, or none. */
void tas_segments_set_shadow(tas_segments *list, tas_frame frame);

/* tas_segment_commit_step() for the segment that has the shadow's frame, or for a new one that
 * starts there. The shadow then holds `frame`. */
void tas_segments_commit_step(tas_segments *list, tas_segment *segment, size_t position,
                              tas_frame frame, bool keeps_later);

/* Forgets the frames after `frame`, or the segments that end before it. */
void tas_segments_drop_after(tas_segments *list, tas_frame frame);
void tas_segments_drop_before(tas_segments *list, tas_frame frame);

/* Keeps only a segment's first frame, and parts it from the next. Prune after it. */
void tas_segments_strip(tas_segments *list, size_t index);

/* Removes what cannot be reached, of the runs that have a segment from `begin` up to `end`. */
void tas_segments_prune(tas_segments *list, size_t begin, size_t end);

/* Hands over the segments that lie wholly within `first` to `last`, as far as the other list has no
 * frames of its own there. A failure changes nothing. */
tas_status tas_segments_move(tas_segments *from, tas_segments *to, tas_frame first, tas_frame last);

#endif
