#include "base/error.h"
#include "runner/runner.h"

#include <stdio.h>

tas_status tas_runner_begin_detour(tas_runner *runner, tas_snapshot **live) {
    /* A state that is not valid may still be on screen. But it may also be lost, and is simulated
     * again before its next use, so the detour goes ahead without a copy. */
    *live = NULL;
    tas_status status = tas_snapshot_take(runner->greenzone.desc.state, live);
    return runner->valid || status == TAS_ERROR_MEMORY ? status : TAS_OK;
}

tas_status tas_runner_end_detour(tas_runner *runner, tas_snapshot *live, tas_status outcome) {
    if (!live) {
        return outcome;
    }
    char cause[TAS_MESSAGE_SIZE];
    (void)snprintf(cause, sizeof cause, "%s", outcome == TAS_OK ? "" : tas_last_error());
    tas_greenzone *zone = &runner->greenzone;
    tas_status status = tas_state_restore_snapshot(zone->desc.state, live);
    tas_snapshot_destroy(live);
    if (runner->valid && status != TAS_OK) {
        /* The game must not be left showing another frame, so go back as a seek would. */
        runner->valid = false;
        if (outcome == TAS_OK) {
            outcome = status;
            (void)snprintf(cause, sizeof cause, "%s", tas_last_error());
        }
        (void)tas_runner_settle(runner);
    } else if (runner->valid && tas_greenzone_cached(zone, runner->playhead)) {
        /* This only moves the history's playhead back. */
        tas_keeping again = {.frame = runner->playhead, .is_passing = true};
        status = tas_greenzone_keep(zone, &again, NULL);
    }
    return outcome == TAS_OK ? status : TAS_ERROR(outcome, "%s", cause);
}

tas_status tas_runner_replay(tas_runner *runner, tas_frame from, tas_frame to) {
    const tas_runner_desc *desc = &runner->desc;
    for (tas_frame frame = from; frame < to; frame++) {
        tas_step step = {.frame = frame, .input = desc->read_input(desc->source, frame)};
        TAS_TRY(tas_step_run(&step, desc->step, desc->user));
        if (step.ended) {
            break;
        }
    }
    return TAS_OK;
}
