/* The one bounded reader, which parses every outside byte. Numbers are little-endian.
 *
 * The first failure sticks, with its message: later reads give 0, "" or null. So read a record,
 * and look at `status` before acting on it. `what` names a thing in messages: "the author". */
#ifndef TAS_BASE_READER_H
#define TAS_BASE_READER_H

#include <tasline/base.h>

typedef struct tas_reader {
    const uint8_t *next;
    size_t left;
    tas_status status;
} tas_reader;

static inline tas_reader tas_reader_open(const void *bytes, size_t size) {
    return (tas_reader){.next = bytes ? bytes : "", .left = size};
}

uint8_t tas_read_u8(tas_reader *reader);
uint16_t tas_read_u16(tas_reader *reader);
uint32_t tas_read_u32(tas_reader *reader);
uint64_t tas_read_u64(tas_reader *reader);

/* Seven bits a byte, lowest first. */
uint64_t tas_read_varint(tas_reader *reader);

/* Points into the source. */
const uint8_t *tas_read_bytes(tas_reader *reader, size_t size);

/* A varint that counts `what` ("markers"). Above `limit` it fails with TAS_ERROR_LIMIT, and with
 * TAS_ERROR_CORRUPT unless `least_size` bytes, which may be 0, are left for each. */
size_t tas_read_count(tas_reader *reader, const char *what, size_t limit, size_t least_size);

/* Up to `limit` bytes, none of them zero, kept as they are. It points into the source. */
const char *tas_read_string(tas_reader *reader, const char *what, size_t limit);

/* The status; bytes that are left over are a failure too. */
tas_status tas_reader_finish(tas_reader *reader);

#endif
