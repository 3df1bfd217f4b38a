/* What to forget when the budget is full. */
#ifndef TAS_HISTORY_EVICT_H
#define TAS_HISTORY_EVICT_H

#include "history/holdings.h"

/* Gives back the room that no held frame needs. It forgets nothing, but gathering is undone. */
void tas_evict_slack(tas_holdings *held);

/* Makes room for `size` more bytes, and some to spare, so that evicting is rare. It spares the
 * shadow's segment unless `desperate`, and the shadow's frame always. Returns false if nothing was
 * left to free. */
bool tas_evict(tas_holdings *held, tas_frame playhead, size_t size, bool desperate);

#endif
