#include "base/reader.h"

#include "base/bits.h"
#include "base/error.h"

#include <inttypes.h>
#include <string.h>

const uint8_t *tas_read_bytes(tas_reader *reader, size_t size) {
    if (reader->status == TAS_OK && size > reader->left) {
        reader->status = TAS_ERROR(TAS_ERROR_CORRUPT, "the data is cut short");
    }
    if (reader->status != TAS_OK) {
        return NULL;
    }
    reader->next += size;
    reader->left -= size;
    return reader->next - size;
}

static uint64_t read_number(tas_reader *reader, size_t size) {
    const uint8_t *bytes = tas_read_bytes(reader, size);
    return bytes ? tas_load_little(bytes, size) : 0;
}

uint8_t tas_read_u8(tas_reader *reader) {
    return (uint8_t)read_number(reader, 1);
}

uint16_t tas_read_u16(tas_reader *reader) {
    return (uint16_t)read_number(reader, 2);
}

uint32_t tas_read_u32(tas_reader *reader) {
    return (uint32_t)read_number(reader, 4);
}

uint64_t tas_read_u64(tas_reader *reader) {
    return read_number(reader, 8);
}

uint64_t tas_read_varint(tas_reader *reader) {
    uint64_t value = 0;
    for (unsigned shift = 0; reader->status == TAS_OK; shift += 7) {
        uint8_t byte = tas_read_u8(reader);
        value |= (uint64_t)(byte & 0x7F) << shift;
        if (shift == 63 && byte > 1) {
            reader->status =
                TAS_ERROR(TAS_ERROR_CORRUPT, "the data is damaged: a number has over 64 bits");
        } else if (byte < 0x80) {
            break;
        }
    }
    return reader->status == TAS_OK ? value : 0;
}

size_t tas_read_count(tas_reader *reader, const char *what, size_t limit, size_t least_size) {
    uint64_t count = tas_read_varint(reader);
    if (count > limit) {
        reader->status = TAS_ERROR(
            TAS_ERROR_LIMIT, "there are %" PRIu64 " %s, and the limit is %zu", count, what, limit);
    } else if (least_size > 0 && count > reader->left / least_size) {
        reader->status =
            TAS_ERROR(TAS_ERROR_CORRUPT,
                      "the data is cut short: it has no room for its %" PRIu64 " %s", count, what);
    }
    return reader->status == TAS_OK ? (size_t)count : 0;
}

const char *tas_read_string(tas_reader *reader, const char *what, size_t limit) {
    uint64_t length = tas_read_varint(reader);
    if (length > limit || length >= SIZE_MAX) {
        reader->status = TAS_ERROR(
            TAS_ERROR_LIMIT, "%s has %" PRIu64 " bytes, and the limit is %zu", what, length, limit);
        return "";
    }
    const uint8_t *bytes = tas_read_bytes(reader, (size_t)length + 1);
    if (bytes && memchr(bytes, 0, (size_t)length + 1) != bytes + length) {
        reader->status =
            TAS_ERROR(TAS_ERROR_CORRUPT, "the data is damaged: %s is not a string", what);
        return "";
    }
    return bytes ? (const char *)bytes : "";
}

tas_status tas_reader_finish(tas_reader *reader) {
    if (reader->status == TAS_OK && reader->left > 0) {
        reader->status = TAS_ERROR(TAS_ERROR_CORRUPT,
                                   "the data is damaged: %zu bytes follow its end", reader->left);
    }
    return reader->status;
}
