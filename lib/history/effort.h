/* What caching a frame takes, in nanoseconds of a recent desktop core. It is worked out from the
 * bytes, since most of the work comes later, and so that it can be repeated. */
#ifndef TAS_HISTORY_EFFORT_H
#define TAS_HISTORY_EFFORT_H

#include "shadow/delta.h"

typedef struct tas_effort {
    uint64_t taking;  /* to scan the state, and write a delta */
    uint64_t keeping; /* to seal that, or to pack a keyframe */
} tas_effort;

tas_effort tas_effort_of_scan(const tas_shadow *shadow, tas_delta delta);
uint64_t tas_effort_of_packing(size_t stale_size);

#endif
