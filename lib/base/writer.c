#include "base/writer.h"

#include "base/bits.h"
#include "base/error.h"

#include <string.h>

uint8_t *tas_write_room(tas_writer *writer, size_t size) {
    tas_buffer *buffer = &writer->buffer;
    if (writer->status == TAS_OK) {
        writer->status = tas_buffer_reserve(buffer, writer->memory, tas_max(size, 1));
    }
    if (writer->status != TAS_OK) {
        return NULL;
    }
    buffer->size += size;
    return buffer->bytes + buffer->size - size;
}

void tas_write_bytes(tas_writer *writer, const void *bytes, size_t size) {
    if (writer->status == TAS_OK) {
        writer->status = tas_buffer_append(&writer->buffer, writer->memory, bytes, size);
    }
}

static void write_number(tas_writer *writer, uint64_t value, size_t size) {
    uint8_t *room = tas_write_room(writer, size);
    if (room) {
        tas_store_little(room, size, value);
    }
}

void tas_write_u8(tas_writer *writer, uint8_t value) {
    write_number(writer, value, 1);
}

void tas_write_u16(tas_writer *writer, uint16_t value) {
    write_number(writer, value, 2);
}

void tas_write_u32(tas_writer *writer, uint32_t value) {
    write_number(writer, value, 4);
}

void tas_write_u64(tas_writer *writer, uint64_t value) {
    write_number(writer, value, 8);
}

void tas_write_varint(tas_writer *writer, uint64_t value) {
    for (; value >= 0x80; value >>= 7) {
        tas_write_u8(writer, (uint8_t)(value | 0x80));
    }
    tas_write_u8(writer, (uint8_t)value);
}

void tas_write_count(tas_writer *writer, const char *what, size_t limit, size_t count) {
    if (writer->status == TAS_OK && count > limit) {
        writer->status = TAS_ERROR(TAS_ERROR_LIMIT, "there are %zu %s, and the limit is %zu", count,
                                   what, limit);
    }
    tas_write_varint(writer, count);
}

void tas_write_string(tas_writer *writer, const char *what, size_t limit, const char *text) {
    size_t length = strlen(text);
    if (writer->status == TAS_OK && length > limit) {
        writer->status = TAS_ERROR(TAS_ERROR_LIMIT, "%s has %zu bytes, and the limit is %zu", what,
                                   length, limit);
    }
    tas_write_varint(writer, length);
    tas_write_bytes(writer, text, length + 1);
}

tas_status tas_writer_deliver(const tas_writer *writer, void *buffer, size_t capacity,
                              size_t *size) {
    TAS_TRY(writer->status);
    *size = writer->buffer.size;
    if (buffer && capacity < *size) {
        return TAS_ERROR(TAS_ERROR_LIMIT, "the buffer holds %zu bytes, and %zu are needed",
                         capacity, *size);
    }
    if (buffer && *size > 0) {
        memcpy(buffer, writer->buffer.bytes, *size);
    }
    return TAS_OK;
}

void tas_writer_release(tas_writer *writer) {
    tas_buffer_release(&writer->buffer, writer->memory);
}
