/* Adding the gathered state as a frame. Each call changes no frame unless it succeeds. */
#ifndef TAS_HISTORY_CAPTURE_H
#define TAS_HISTORY_CAPTURE_H

#include "history/costs.h"
#include "history/effort.h"
#include "history/segments.h"

typedef struct tas_capture {
    tas_frame frame;
    bool keeps_later;     /* then the frame is not held, and lies within no segment */
    bool may_stand_alone; /* if a keyframe is about as cheap as sealing its delta */
    tas_costs *costs;
    tas_effort effort; /* is filled in */
} tas_capture;

/* Adds it as a step from `previous`, the nearest frame before it. Gives TAS_ERROR_LIMIT, with no
 * message, if so large a step would crowd out the other frames. */
tas_status tas_capture_step(tas_segments *list, tas_frame previous, tas_capture *capture);

/* Adds it as the start of a run, which only the shadow anchors. */
tas_status tas_capture_alone(tas_segments *list, tas_capture *capture);

/* Follows either. It starts a new segment if the shadow's is full, and takes a keyframe if one is
 * due or `forced`. The frames do without what fails, and it may be called again. */
tas_status tas_capture_finish(tas_segments *list, bool forced);

#endif
