/* What the flags do to a session, with no person there. */
#ifndef PLAYER_SCRIPT_H
#define PLAYER_SCRIPT_H

#include "options.h"
#include "session.h"

/* Opens the session and loads the movie. On failure there is nothing to close. */
tas_status script_open(session *session, const game *game, const options *options);
/* Runs at full speed to where the flags say. */
tas_status script_run(session *session, const options *options);
/* For a run in real time, in a window: whether the flags say that it stops here. */
bool script_is_over(const session *session, const options *options, int64_t ticks);
tas_status script_print_last_line(const game *game, const void *self, tas_state *state,
                                  tas_frame frame, FILE *file);
/* The history's size, and then the last line. */
tas_status script_print_result(session *session, FILE *file);

#endif
