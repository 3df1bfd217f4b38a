/* Steps back through columns at the cost of what each step changed, where tas_columns_move() reads
 * them all. Every group of columns waits on the date of its latest change that is still to undo. */
#ifndef TAS_HISTORY_CALENDAR_H
#define TAS_HISTORY_CALENDAR_H

#include "history/columns.h"
#include "history/sealed.h"

typedef struct tas_calendar tas_calendar;

size_t tas_calendar_size(const tas_sealed *sealed);

/* For going back from the state after `position` steps. Null if memory is short. The stream must
 * stay until it is destroyed. */
tas_calendar *tas_calendar_create(tas_memory *memory, const tas_sealed *sealed,
                                  const uint8_t *stream, size_t position);
void tas_calendar_destroy(tas_calendar *calendar);

/* Enters up to `count` more groups, and returns how many are left. */
size_t tas_calendar_fill(tas_calendar *calendar, size_t count);

size_t tas_calendar_position(const tas_calendar *calendar);

/* Undoes steps down to `position`. No group may be left to enter. */
void tas_calendar_go_back(tas_calendar *calendar, tas_shadow *shadow, size_t position);

#endif
