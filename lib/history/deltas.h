/* Recent frames, as a stack of reversible deltas. */
#ifndef TAS_HISTORY_DELTAS_H
#define TAS_HISTORY_DELTAS_H

#include "base/buffer.h"
#include "shadow/shadow.h"

typedef struct tas_delta {
    tas_changes changes;
    uint8_t *differences; /* new minus old, for each changed byte */
} tas_delta;

typedef struct tas_deltas {
    tas_delta **items;
    size_t count;
    size_t capacity;
    struct tas_delta_chunk *top;
    size_t size;       /* the sum of their tas_delta_size() */
    size_t byte_count; /* the sum of their changed bytes */
} tas_deltas;

size_t tas_delta_size(const tas_changes *changes);

/* A delta as a whole number of words in a stream. Reading one points into the stream, and returns
 * the next one's start. */
tas_status tas_delta_write(const tas_delta *delta, tas_buffer *stream, tas_memory *memory);
uint8_t *tas_delta_read(uint8_t *stream, tas_delta *out);

/* Makes room for a delta of `size` bytes; if it has to allocate, for `chunk_size` bytes of them. */
tas_status tas_deltas_reserve(tas_deltas *deltas, tas_memory *memory, size_t size,
                              size_t chunk_size);

/* Accepts what the shadow last looked at, and keeps the way back. Reserve first. */
void tas_deltas_push(tas_deltas *deltas, tas_shadow *shadow);

void tas_deltas_truncate(tas_deltas *deltas, tas_memory *memory, size_t count);
void tas_deltas_release(tas_deltas *deltas, tas_memory *memory);

#endif
