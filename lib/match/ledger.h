/* Which events the game has been told of, so that simulating a frame again tells only the news. */
#ifndef TAS_MATCH_LEDGER_H
#define TAS_MATCH_LEDGER_H

#include "match/inputs.h"
#include "runner/events.h"

typedef struct tas_ledger {
    tas_events told[TAS_RING]; /* for each frame that is not confirmed */
    tas_events fresh;          /* the step that is running emits here */
    tas_events news;           /* waiting to be polled */
} tas_ledger;

/* Makes `fresh` the events of `frame`, and empties it. If that fails, nothing is told. */
tas_status tas_ledger_enter(tas_ledger *ledger, tas_memory *memory, tas_frame frame);

/* The frame will not be simulated again. */
void tas_ledger_confirm(tas_ledger *ledger, tas_frame frame);

/* Forgets the news that has been polled, and all of it if nobody polls. */
void tas_ledger_tidy(tas_ledger *ledger);

void tas_ledger_release(tas_ledger *ledger, tas_memory *memory);

#endif
