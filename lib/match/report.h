/* The desyncs that the game is told of. */
#ifndef TAS_MATCH_REPORT_H
#define TAS_MATCH_REPORT_H

#include <tasline/match.h>

/* Zero is empty. */
typedef struct tas_reports {
    tas_desync first;
    tas_desync later;
    const tas_desync *latest;
    bool is_due; /* the game has yet to be told of it */
} tas_reports;

/* Takes over the snapshots, which may be null. */
void tas_reports_add(tas_reports *reports, uint32_t link, tas_frame frame, tas_snapshot *ours,
                     tas_snapshot *theirs);

/* Fails with TAS_ERROR_DESYNC, once for each. */
tas_status tas_reports_tell(tas_reports *reports);

void tas_reports_release(tas_reports *reports);

/* Sets the message: the block, the field, and its values at two places. */
void tas_describe_difference(const tas_difference *found, const char *first_place,
                             const char *second_place);

#endif
