/* Decompresses sealed deltas, a little at a time if need be, and moves the shadow through them. */
#ifndef TAS_HISTORY_UNSEALER_H
#define TAS_HISTORY_UNSEALER_H

#include "history/encoding/codec.h"
#include "history/encoding/sealed.h"
#include "shadow/shadow.h"

enum {
    TAS_REWIND_STRIDE = 16 /* a move back by this many steps at most looks like a held rewind */
};

typedef struct tas_unsealer tas_unsealer;

/* The memory that an unsealer cannot do without. */
size_t tas_unsealer_size(const tas_sealed *sealed);

/* `sealed` must stay as it is until it is destroyed. */
tas_status tas_unsealer_create(tas_memory *memory, tas_codec *codec, const tas_sealed *sealed,
                               tas_unsealer **out);
void tas_unsealer_destroy(tas_unsealer *unsealer);

/* Gets ready to step back from the state after `position` steps. The first call tells how much is
 * left to do, roughly in bytes decompressed, and the second does `work` of that. */
size_t tas_unsealer_unready(const tas_unsealer *unsealer);
void tas_unsealer_prepare_rewind(tas_unsealer *unsealer, size_t position, size_t work);

/* What a move would cost, in the same unit. `unsealer` is null if none has been made. */
size_t tas_unsealer_cost(const tas_unsealer *unsealer, const tas_sealed *sealed, size_t from,
                         size_t to);

/* Takes the shadow from the state after `from` steps to that after `to`, in either direction. */
void tas_unsealer_move(tas_unsealer *unsealer, tas_shadow *shadow, size_t from, size_t to);

#endif
