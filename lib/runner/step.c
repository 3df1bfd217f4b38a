#include "runner/step.h"

#include "base/error.h"

#include <inttypes.h>

tas_status tas_step_run(tas_step *step, tas_step_fn game, void *user) {
    unsigned messages = tas_message_count();
    tas_status status = tas_callback_status(game(user, step->input.bytes, step), messages);
    if (status == TAS_OK) {
        status = step->emit_status;
    }
    if (status != TAS_OK) {
        return TAS_ERROR_IN(status, "the step from frame %" PRId64, step->frame);
    }
    return TAS_OK;
}

tas_frame tas_step_frame(const tas_step *step) {
    return step ? step->frame : TAS_NO_FRAME;
}

bool tas_step_shown(const tas_step *step) {
    return step && step->shown;
}

bool tas_step_confirmed(const tas_step *step) {
    return step && !step->predicted;
}

tas_status tas_step_emit(tas_step *step, const void *event, size_t size) {
    TAS_NEED(step);
    if (step->emit_status != TAS_OK) {
        return step->emit_status;
    }
    if (!event && size > 0) {
        step->emit_status = TAS_ERROR(TAS_ERROR_ARGUMENT, "tas_step_emit: event is null");
    } else if (step->events) {
        step->emit_status =
            tas_events_add(step->events, step->memory,
                           &(tas_event){.frame = step->frame, .data = event, .size = size});
    }
    return step->emit_status;
}

void tas_step_lag(tas_step *step) {
    if (step) {
        step->lag = true;
    }
}

void tas_step_end(tas_step *step) {
    if (step) {
        step->ended = true;
    }
}
