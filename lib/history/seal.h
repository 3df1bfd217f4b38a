/* Which segment to seal or pack next, and in what way. */
#ifndef TAS_HISTORY_SEAL_H
#define TAS_HISTORY_SEAL_H

#include "history/segment.h"

/* It starts zeroed. */
typedef struct tas_sealing {
    /* Whether dense regions last did better by column than as versions, how well, and for how many
     * segments that holds before the other way is tried. */
    bool by_column;
    double ratio;
    unsigned until_trial;
    bool is_trial;
} tas_sealing;

/* The next segment with work, or null. Those near the playhead wait, since a rollback may come back
 * to them; with a playhead of TAS_NO_FRAME, none does. */
tas_segment *tas_seal_next(tas_store *store, tas_frame playhead);

/* How many segments could be worked on. */
size_t tas_seal_backlog(const tas_store *store, tas_frame playhead);

/* Does one short piece of a segment's work, and tells its size in the unit of tas_effort. A failure
 * loses nothing. */
tas_status tas_seal_work(tas_sealing *sealing, tas_store *store, tas_segment *segment,
                         bool thorough, uint64_t *effort);

#endif
