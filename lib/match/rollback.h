/* Keeps the live state true to inputs that are partly predicted.
 *
 * As a rule each state is captured and hashed as it is simulated, so that right predictions are
 * confirmed at no further cost. While predictions keep failing, most of that would be thrown away:
 * saving then turns sparse, and leaves out the states that rest on predictions. If those come true
 * after all, they are simulated once more for their hashes. */
#ifndef TAS_MATCH_ROLLBACK_H
#define TAS_MATCH_ROLLBACK_H

#include "match/ledger.h"
#include "runner/greenzone.h"

typedef struct tas_rollback {
    const tas_match_desc *desc;
    tas_memory *memory;
    tas_inputs *inputs;
    tas_greenzone zone;
    tas_ledger ledger;

    tas_frame playhead;
    tas_frame live;     /* the frame of the live state, or TAS_NO_FRAME */
    tas_frame observed; /* the states up to this have the captures and hashes that they need */
    tas_frame settled;  /* as of the latest run */
    tas_frame game_end; /* the state that tas_step_end() led to, or TAS_NEVER */
    uint64_t hashes[TAS_RING];
    unsigned misses; /* runs in a row that began with a wrong prediction */

    uint32_t longest;
    uint64_t count;
    uint64_t resimulated;
} tas_rollback;

/* The state is attached already. Release it even if this fails. */
tas_status tas_rollback_init(tas_rollback *rollback, const tas_match_desc *desc, tas_memory *memory,
                             tas_inputs *inputs);
void tas_rollback_release(tas_rollback *rollback);

/* Brings the live state and the playhead to `goal`, or to the game's end if that comes first. */
tas_status tas_rollback_run(tas_rollback *rollback, tas_frame goal);

/* After a run: confirms the frames up to `agreed`, as far as they have been simulated. */
tas_status tas_rollback_confirm(tas_rollback *rollback, tas_frame agreed);

/* Copies a confirmed state. The next run puts the live one back. */
tas_status tas_rollback_snapshot(tas_rollback *rollback, tas_frame frame, tas_snapshot **out);

/* Takes the live state as that of the confirmed frame, for a peer that joins there. */
tas_status tas_rollback_jump(tas_rollback *rollback);

#endif
