#include "deferred.h"

/* The library defers nothing, so the rows that call this repeat the plain ones. */
tas_status deferred_finish(tas_history *history, tas_timeline *timeline) {
    (void)history;
    (void)timeline;
    return TAS_OK;
}
