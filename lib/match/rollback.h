/* Keeps the live state true to inputs that are partly predicted.
 *
 * As a rule each state is captured and hashed as it is simulated, so that right predictions are
 * confirmed at no further cost. While predictions keep failing, most of that would be thrown away:
 * saving then turns sparse, and leaves out the states that rest on predictions. If those come true
 * after all, they are simulated once more for their hashes. */
#ifndef TAS_MATCH_ROLLBACK_H
#define TAS_MATCH_ROLLBACK_H

#include "match/event_log.h"
#include "runner/greenzone.h"

typedef struct tas_rollback {
    const tas_match_desc *desc;
    tas_memory *memory;
    tas_inputs *inputs;
    tas_greenzone zone;
    tas_event_log events;

    tas_frame playhead;
    tas_frame live;     /* the frame of the live state, or TAS_NO_FRAME */
    tas_frame observed; /* the states up to this have the captures and hashes that they need */
    tas_frame known;    /* the first frame that needed a prediction, as of the latest run */
    tas_frame agreed;   /* the first whose input was not final */
    tas_frame game_end; /* the state that tas_step_end() led to, or TAS_NEVER */
    tas_frame last;     /* the match's last state once it is hashed, or TAS_NEVER */
    tas_frame suspect;  /* the movie's hashes from this on are from before a resync, or TAS_NEVER */
    tas_frame old_news; /* the events of the frames before this are not told */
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

/* Brings the live state and the playhead to `goal`, or to the game's end if that comes first. Then
 * confirms the frames up to `agreed`, as far as they have been simulated. */
tas_status tas_rollback_run(tas_rollback *rollback, tas_frame goal, tas_frame agreed);

/* After a run that has confirmed the match's last frame: hashes it, whatever the interval. */
tas_status tas_rollback_hash_last(tas_rollback *rollback);

/* After a run: takes the live state further, as far as `goal`, and keeps nothing of that. */
tas_status tas_rollback_run_ahead(tas_rollback *rollback, tas_frame goal);

/* Copies a confirmed state. The next run puts the live one back. */
tas_status tas_rollback_snapshot(tas_rollback *rollback, tas_frame frame, tas_snapshot **out);

/* Takes another peer's state as that of a confirmed frame, if it has the movie's hash once it is
 * loaded. The next run simulates and hashes the later frames afresh. */
tas_status tas_rollback_adopt(tas_rollback *rollback, tas_frame frame,
                              const tas_snapshot *snapshot);

#endif
