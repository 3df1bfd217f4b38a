/* Moving the shadow to a held frame by the cheapest route. */
#ifndef TAS_HISTORY_ROUTE_H
#define TAS_HISTORY_ROUTE_H

#include "history/segments.h"

/* The budget never refuses this. If the allocator does, the shadow stops at a frame on the way. */
tas_status tas_route_go(tas_segments *list, tas_frame frame);

/* Does a share of the unsealing that further steps back will need: one step's, or if `most` is not
 * zero, that many bytes of it. Returns false if there was none to do. */
bool tas_route_look_behind(tas_segments *list, size_t most);

#endif
