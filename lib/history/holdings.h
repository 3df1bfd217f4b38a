/* All the frames that a history holds. */
#ifndef TAS_HISTORY_HOLDINGS_H
#define TAS_HISTORY_HOLDINGS_H

#include "history/spurs.h"

typedef struct tas_holdings {
    tas_store store;
    tas_segments segments;
    tas_spurs spurs;
    tas_segments *shelves; /* futures that were abandoned, and may come back */
    size_t shelf_count;
} tas_holdings;

/* Names the first invariant that does not hold, or gives null. It is for tests. */
const char *tas_holdings_find_fault(const tas_holdings *held);

#endif
