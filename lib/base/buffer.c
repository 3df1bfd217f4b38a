#include "base/buffer.h"

#include "base/error.h"

#include <string.h>

tas_status tas_buffer_reserve(tas_buffer *buffer, tas_memory *memory, size_t more) {
    size_t size = more > SIZE_MAX - buffer->size ? SIZE_MAX : buffer->size + more;
    return TAS_GROW(memory, buffer->bytes, buffer->capacity, size);
}

tas_status tas_buffer_append(tas_buffer *buffer, tas_memory *memory, const void *bytes,
                             size_t size) {
    if (size > 0) {
        TAS_TRY(tas_buffer_reserve(buffer, memory, size));
        memcpy(buffer->bytes + buffer->size, bytes, size);
        buffer->size += size;
    }
    return TAS_OK;
}

void tas_buffer_release(tas_buffer *buffer, tas_memory *memory) {
    tas_free(memory, buffer->bytes, buffer->capacity);
    *buffer = (tas_buffer){0};
}
