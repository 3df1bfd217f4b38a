#include "deferred.h"

tas_status deferred_finish(tas_history *history, tas_timeline *timeline) {
    tas_status status = TAS_OK;
    for (bool more = true; status == TAS_OK && more;) {
        status = history ? tas_history_tidy(history, &more) : tas_timeline_tidy(timeline, &more);
    }
    return status;
}
