/* A spur is a frame kept for a short while, as one delta from an earlier frame of a segment. It is
 * never sealed, and the shadow does not follow it. Where a timeline spaces its frames, spurs fill
 * the gaps near the playhead. */
#ifndef TAS_HISTORY_SPURS_H
#define TAS_HISTORY_SPURS_H

#include "history/effort.h"
#include "history/segments.h"

typedef struct tas_spur {
    tas_frame frame;
    tas_frame base;
    size_t size; /* of the regions that resize */
    tas_buffer delta;
} tas_spur;

/* It starts zeroed. */
typedef struct tas_spurs {
    tas_spur *items; /* in frame order */
    size_t count;
    size_t capacity;
} tas_spurs;

/* The latest at or before `frame`, or null. */
const tas_spur *tas_spurs_find(const tas_spurs *spurs, tas_frame frame);

/* Adds the gathered state as `frame`, which is not held, on the shadow's frame. Gives
 * TAS_ERROR_LIMIT, with no message, if it is too large. */
tas_status tas_spurs_add(tas_spurs *spurs, tas_segments *list, tas_frame frame, tas_effort *effort);

/* Keeps only those from `first` to `last` whose base is still held. */
void tas_spurs_keep(tas_spurs *spurs, const tas_segments *list, tas_frame first, tas_frame last);
void tas_spurs_release(tas_spurs *spurs, tas_store *store);

#endif
