/* Decompresses columns, a little at a time if need be, and moves the shadow through them. */
#ifndef TAS_HISTORY_UNSEALER_H
#define TAS_HISTORY_UNSEALER_H

#include "history/codec.h"
#include "history/columns.h"
#include "state/shadow.h"

typedef struct tas_unsealer {
    const tas_columns *columns; /* null when idle */
    uint16_t *lengths;          /* for each column, how many differences it has */
    uint8_t *stream;
    const uint8_t *next_packed;
    size_t decompressed;
    size_t measured; /* the stream before this has its columns in `lengths` */
    size_t measured_columns;
} tas_unsealer;

/* The columns must stay as they are until the release. */
tas_status tas_unsealer_start(tas_unsealer *unsealer, tas_memory *memory,
                              const tas_columns *columns);
void tas_unsealer_release(tas_unsealer *unsealer, tas_memory *memory);

/* Work is in bytes handled. SIZE_MAX finishes it. */
size_t tas_unsealer_work_left(const tas_unsealer *unsealer);
tas_status tas_unsealer_work(tas_unsealer *unsealer, tas_codec *codec, size_t work);

/* Takes the shadow from the state after `from` steps to that after `to`, in either direction.
 * There must be no work left. */
void tas_unsealer_move(const tas_unsealer *unsealer, tas_shadow *shadow, size_t from, size_t to);

#endif
