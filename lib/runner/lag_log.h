/* What the steps on the present inputs have said of themselves: lag frames and the game's end. */
#ifndef TAS_RUNNER_LAG_LOG_H
#define TAS_RUNNER_LAG_LOG_H

#include "base/buffer.h"

typedef struct tas_lag_log {
    tas_frame reached; /* the latest state simulated; only the steps before it are known */
    bool ended;        /* the game ends at `reached` */
    /* Earlier steps on these same inputs, which count once a later state is restored. */
    tas_frame recalled;
    bool recalled_end;
    tas_buffer lag; /* a bit a step, as far as the latest lag frame */
} tas_lag_log;

/* Makes room to note `frame` as a lag frame. */
tas_status tas_lag_log_reserve(tas_lag_log *log, tas_memory *memory, tas_frame frame);

/* Notes the step from `frame`, which is at most `reached`. */
void tas_lag_log_note(tas_lag_log *log, tas_frame frame, bool lag, bool ended);

/* Takes `frame` as reached. Unless they are recalled, the steps that this passes over count as
 * not lagging. */
void tas_lag_log_skip_to(tas_lag_log *log, tas_frame frame);

/* Learns what `earlier` knows of the steps before `end`, if that is more. */
tas_status tas_lag_log_recall(tas_lag_log *log, tas_memory *memory, const tas_lag_log *earlier,
                              tas_frame end);

/* The state at which the game is known to end, reached or not; or TAS_NO_FRAME. */
tas_frame tas_lag_log_end(const tas_lag_log *log);

/* Forgets the steps from `frame` on. */
void tas_lag_log_forget(tas_lag_log *log, tas_frame frame);

bool tas_lag_log_lagged(const tas_lag_log *log, tas_frame frame);

/* Whether a step before `frame` ended the game. */
bool tas_lag_log_ended(const tas_lag_log *log, tas_frame frame);

void tas_lag_log_release(tas_lag_log *log, tas_memory *memory);

#endif
