/* All the frames that a history holds. */
#ifndef TAS_HISTORY_HOLDINGS_H
#define TAS_HISTORY_HOLDINGS_H

#include "history/spurs.h"

#include <tasline/history.h>

typedef struct tas_holdings {
    tas_store store;
    tas_segments segments;
    tas_spurs spurs;
    tas_segments *shelves; /* futures that were abandoned, and may come back */
    size_t shelf_count;
} tas_holdings;

void tas_holdings_release(tas_holdings *held);

/* Makes sure that there are at least `count`. */
tas_status tas_holdings_make_shelves(tas_holdings *held, size_t count);

/* Drops the spurs that have lost their base. Call it after any change that may have lost frames,
 * since a base that came back would have other bytes. */
void tas_holdings_check_spurs(tas_holdings *held);

/* As tas_history_nearest(). The second call restores a frame that this has named. */
tas_frame tas_holdings_nearest(const tas_holdings *held, tas_frame frame);
tas_status tas_holdings_restore(tas_holdings *held, tas_state *state, tas_frame frame);

tas_history_stats tas_holdings_stats(const tas_holdings *held);

/* Names the first invariant that does not hold, or gives null. It is for tests. */
const char *tas_holdings_find_fault(const tas_holdings *held);

#endif
