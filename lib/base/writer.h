/* Writes what base/reader.h reads. The first failure sticks, and later writes do nothing. */
#ifndef TAS_BASE_WRITER_H
#define TAS_BASE_WRITER_H

#include "base/buffer.h"

/* Zero it, and set `memory`. */
typedef struct tas_writer {
    tas_memory *memory;
    tas_buffer buffer;
    tas_status status;
} tas_writer;

void tas_write_u8(tas_writer *writer, uint8_t value);
void tas_write_u16(tas_writer *writer, uint16_t value);
void tas_write_u32(tas_writer *writer, uint32_t value);
void tas_write_u64(tas_writer *writer, uint64_t value);
void tas_write_varint(tas_writer *writer, uint64_t value);
void tas_write_bytes(tas_writer *writer, const void *bytes, size_t size);

/* Adds `size` bytes for the caller to fill in. Null on failure. */
uint8_t *tas_write_room(tas_writer *writer, size_t size);

/* These refuse what the reader would, given the same limit. */
void tas_write_count(tas_writer *writer, const char *what, size_t limit, size_t count);
void tas_write_string(tas_writer *writer, const char *what, size_t limit, const char *text);

/* The memory form of a save: sets `*size`, and copies the bytes unless `buffer` is null. If they
 * do not fit it fails with TAS_ERROR_LIMIT. A writer that failed gives its status. */
tas_status tas_writer_deliver(const tas_writer *writer, void *buffer, size_t capacity,
                              size_t *size);

void tas_writer_release(tas_writer *writer);

#endif
