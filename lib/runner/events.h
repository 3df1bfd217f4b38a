/* The events that steps have emitted, in order. */
#ifndef TAS_RUNNER_EVENTS_H
#define TAS_RUNNER_EVENTS_H

#include "base/buffer.h"

#include <tasline/step.h>

typedef struct tas_events {
    tas_buffer queue;
    size_t taken; /* bytes */
} tas_events;

tas_status tas_events_add(tas_events *events, tas_memory *memory, const tas_event *event);

/* The event's bytes are valid until the next one is added. */
bool tas_events_take(tas_events *events, tas_event *out);

void tas_events_clear(tas_events *events);
void tas_events_release(tas_events *events, tas_memory *memory);

#endif
