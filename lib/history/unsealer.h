/* Decompresses a sealed run, a little at a time if need be, and moves the shadow through it. */
#ifndef TAS_HISTORY_UNSEALER_H
#define TAS_HISTORY_UNSEALER_H

#include "history/calendar.h"
#include "history/codec.h"

enum {
    TAS_REWIND_STRIDE = 16 /* a move back by this many steps at most looks like a held rewind */
};

typedef struct tas_unsealer {
    const tas_sealed *sealed; /* null when idle */
    uint8_t *stream;
    size_t left;            /* bytes of it to decompress */
    size_t position;        /* in the packed bytes */
    tas_calendar *calendar; /* during a rewind through columns */
} tas_unsealer;

/* `sealed` must stay as it is until the release. */
tas_status tas_unsealer_start(tas_unsealer *unsealer, tas_memory *memory, const tas_sealed *sealed);
void tas_unsealer_release(tas_unsealer *unsealer, tas_memory *memory);

/* Decompresses `size` more bytes. SIZE_MAX finishes it. */
tas_status tas_unsealer_work(tas_unsealer *unsealer, tas_codec *codec, size_t size);

/* Gets ready to step back from the state after `position` steps: does one of `parts` equal parts of
 * what is left to do. It may use `spare` bytes of memory. */
tas_status tas_unsealer_prepare_rewind(tas_unsealer *unsealer, tas_memory *memory, tas_codec *codec,
                                       size_t position, size_t parts, size_t spare);

/* What a move would cost, roughly in bytes decompressed. `unsealer` is null if none has started. */
size_t tas_unsealer_cost(const tas_unsealer *unsealer, const tas_sealed *sealed, size_t from,
                         size_t to);

/* Takes the shadow from the state after `from` steps to that after `to`, in either direction.
 * Nothing may be left to decompress. */
void tas_unsealer_move(tas_unsealer *unsealer, tas_shadow *shadow, size_t from, size_t to);

#endif
