/* What the messages of a channel have in common; see docs/protocol.md. */
#ifndef TAS_MATCH_MESSAGE_H
#define TAS_MATCH_MESSAGE_H

#include "base/reader.h"
#include "base/writer.h"

enum {
    TAS_LAST_FRAME = 1 << 30,
    TAS_BATCH_SIZE = 64 << 10 /* the most bytes that one message unpacks to */
};

/* A message's first byte. */
typedef enum tas_message_type {
    TAS_MESSAGE_OFFER = 1,
    TAS_MESSAGE_WANTS,
    TAS_MESSAGE_LEAVES,
    TAS_MESSAGE_CHAPTER,
    TAS_MESSAGE_FINDING
} tas_message_type;

tas_writer tas_message_begin(tas_memory *memory, tas_message_type type);

/* These fail the reader with TAS_ERROR_CORRUPT: "the peer sent a bad `what`". */
void tas_wire_require(tas_reader *in, bool condition, const char *what);
uint32_t tas_wire_number(tas_reader *in, uint32_t least, uint32_t most, const char *what);
tas_frame tas_wire_frame(tas_reader *in);

/* A batch is compressed, and ends its message. `out` is the caller's to release. */
void tas_batch_write(tas_writer *message, const tas_writer *batch);
tas_status tas_batch_read(tas_reader *message, tas_memory *memory, tas_buffer *out);

#endif
