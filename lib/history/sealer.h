/* Turns deltas into columns, a little at a time. */
#ifndef TAS_HISTORY_SEALER_H
#define TAS_HISTORY_SEALER_H

#include "history/codec.h"
#include "history/columns.h"
#include "history/deltas.h"

typedef struct tas_sealer tas_sealer;

/* The deltas must stay as they are until the sealer is destroyed. */
tas_status tas_sealer_create(tas_memory *memory, tas_codec *codec, const tas_deltas *deltas,
                             tas_sealer **out);
void tas_sealer_destroy(tas_sealer *sealer);

/* Does one short piece of work, and tells its size in bytes handled. The last piece fills in
 * `columns`, whose bytes then belong to the caller. After a failure, destroy the sealer. */
tas_status tas_sealer_work(tas_sealer *sealer, size_t *work, tas_columns *columns);

#endif
