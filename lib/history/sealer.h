/* Seals deltas, a little at a time. */
#ifndef TAS_HISTORY_SEALER_H
#define TAS_HISTORY_SEALER_H

#include "history/codec.h"
#include "history/columns.h"
#include "history/sealed.h"

typedef struct tas_sealer {
    tas_memory *memory;
    tas_codec *codec;
    const tas_deltas *deltas;
    tas_transposer *transposer; /* by column */
    size_t next_step;           /* by frame */
    bool streamed;

    tas_buffer stream; /* its recent end */
    size_t compressed; /* how much of that */
    tas_buffer packed;
    tas_sealed result;
} tas_sealer;

/* The deltas must stay as they are until the release. Releasing a zeroed sealer does nothing. */
void tas_sealer_start(tas_sealer *sealer, tas_memory *memory, tas_codec *codec,
                      const tas_deltas *deltas, tas_order order);
void tas_sealer_restart(tas_sealer *sealer, tas_order order);
void tas_sealer_release(tas_sealer *sealer);

/* Does one short piece of work, and tells its size in bytes handled. The last piece fills in
 * `sealed`, whose bytes then belong to the caller. After a failure, release the sealer. */
tas_status tas_sealer_work(tas_sealer *sealer, size_t *work, tas_sealed *sealed);

#endif
