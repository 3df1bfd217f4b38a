/* Which events the game has been told of, so that simulating a frame again tells only the news. */
#ifndef TAS_MATCH_EVENT_LOG_H
#define TAS_MATCH_EVENT_LOG_H

#include "match/inputs.h"
#include "runner/events.h"

typedef struct tas_event_log {
    tas_events told[TAS_RING]; /* for each frame that is not confirmed */
    tas_events fresh;          /* the step that is running emits here */
    tas_events news;           /* waiting to be polled */
} tas_event_log;

/* Makes `fresh` the events of `frame`, and empties it. If that fails, nothing is told. */
tas_status tas_event_log_enter(tas_event_log *log, tas_memory *memory, tas_frame frame);

/* The frame will not be simulated again. */
void tas_event_log_confirm(tas_event_log *log, tas_frame frame);

/* Forgets the news that has been polled, and all of it if nobody polls. */
void tas_event_log_tidy(tas_event_log *log);

void tas_event_log_release(tas_event_log *log, tas_memory *memory);

#endif
