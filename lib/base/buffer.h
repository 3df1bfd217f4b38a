/* Bytes that grow. */
#ifndef TAS_BASE_BUFFER_H
#define TAS_BASE_BUFFER_H

#include "base/memory.h"

typedef struct tas_buffer {
    uint8_t *bytes;
    size_t size;
    size_t capacity;
} tas_buffer;

/* Makes room for `more` bytes after the present ones. */
tas_status tas_buffer_reserve(tas_buffer *buffer, tas_memory *memory, size_t more);
tas_status tas_buffer_append(tas_buffer *buffer, tas_memory *memory, const void *bytes,
                             size_t size);
void tas_buffer_release(tas_buffer *buffer, tas_memory *memory);

#endif
