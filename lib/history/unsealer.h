/* Decompresses a sealed run, a little at a time if need be, and moves the shadow through it. */
#ifndef TAS_HISTORY_UNSEALER_H
#define TAS_HISTORY_UNSEALER_H

#include "history/codec.h"
#include "history/sealed.h"
#include "state/shadow.h"

typedef struct tas_unsealer {
    const tas_sealed *sealed; /* null when idle */
    uint8_t *stream;
    size_t left;     /* bytes of it to decompress */
    size_t position; /* in the packed bytes */
} tas_unsealer;

/* `sealed` must stay as it is until the release. */
tas_status tas_unsealer_start(tas_unsealer *unsealer, tas_memory *memory, const tas_sealed *sealed);
void tas_unsealer_release(tas_unsealer *unsealer, tas_memory *memory);

/* Decompresses `size` more bytes. SIZE_MAX finishes it. */
tas_status tas_unsealer_work(tas_unsealer *unsealer, tas_codec *codec, size_t size);

/* Takes the shadow from the state after `from` steps to that after `to`, in either direction.
 * Nothing may be left to decompress. */
void tas_unsealer_move(const tas_unsealer *unsealer, tas_shadow *shadow, size_t from, size_t to);

#endif
