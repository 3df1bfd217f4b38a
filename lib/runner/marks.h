/* What the steps on the present inputs have said of themselves: lag frames and the game's end. */
#ifndef TAS_RUNNER_MARKS_H
#define TAS_RUNNER_MARKS_H

#include "base/buffer.h"

typedef struct tas_marks {
    tas_frame reached; /* the latest state simulated; only the steps before it are known */
    bool ended;        /* the game ends at `reached` */
    tas_buffer lag;    /* a bit a step, as far as the latest lag frame */
} tas_marks;

/* Makes room to note `frame` as a lag frame. */
tas_status tas_marks_reserve(tas_marks *marks, tas_memory *memory, tas_frame frame);

/* Notes the step from `frame`, which is at most `reached`. */
void tas_marks_note(tas_marks *marks, tas_frame frame, bool lag, bool ended);

/* Takes `frame` as reached. Any steps that this passes over count as not lagging. */
void tas_marks_skip_to(tas_marks *marks, tas_frame frame);

/* Forgets the steps from `frame` on. */
void tas_marks_forget(tas_marks *marks, tas_frame frame);

bool tas_marks_lag(const tas_marks *marks, tas_frame frame);

/* Whether a step before `frame` ended the game. */
bool tas_marks_ended(const tas_marks *marks, tas_frame frame);

void tas_marks_release(tas_marks *marks, tas_memory *memory);

#endif
