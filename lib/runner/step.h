/* One call of the game's step function. */
#ifndef TAS_RUNNER_STEP_H
#define TAS_RUNNER_STEP_H

#include "runner/events.h"

/* All that a step is told, besides the state. */
typedef struct tas_step_input {
    const void *bytes;
} tas_step_input;

struct tas_step {
    tas_frame frame;
    tas_step_input input;
    bool shown;
    bool predicted;     /* its input, or an earlier one, is a guess */
    tas_events *events; /* null to discard them */
    tas_memory *memory; /* for the events */

    bool lag;
    bool ended;
    tas_status emit_status; /* the first failure sticks */
};

/* Calls the game with a step whose first group of members is set, and whose second is zero. */
tas_status tas_step_run(tas_step *step, tas_step_fn game, void *user);

#endif
