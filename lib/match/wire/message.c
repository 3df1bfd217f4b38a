#include "match/wire/message.h"

#include "base/error.h"

#include <zstd.h>

enum {
    COMPRESSION_LEVEL = 1
};

tas_writer tas_message_begin(tas_memory *memory, tas_message_type type) {
    tas_writer message = {.memory = memory};
    tas_write_u8(&message, (uint8_t)type);
    return message;
}

void tas_wire_require(tas_reader *in, bool condition, const char *what) {
    if (!condition && in->status == TAS_OK) {
        in->status = TAS_ERROR(TAS_ERROR_CORRUPT, "the peer sent a bad %s", what);
    }
}

uint32_t tas_wire_number(tas_reader *in, uint32_t least, uint32_t most, const char *what) {
    uint64_t value = tas_read_varint(in);
    tas_wire_require(in, value >= least && value <= most, what);
    return in->status == TAS_OK ? (uint32_t)value : least;
}

tas_frame tas_wire_frame(tas_reader *in) {
    return tas_wire_number(in, 0, TAS_LAST_FRAME, "frame");
}

void tas_batch_write(tas_writer *message, const tas_writer *batch) {
    message->status = message->status == TAS_OK ? batch->status : message->status;
    tas_write_varint(message, batch->buffer.size);
    size_t most = ZSTD_compressBound(batch->buffer.size);
    uint8_t *room = tas_write_room(message, most);
    if (!room) {
        return;
    }
    size_t size =
        ZSTD_compress(room, most, batch->buffer.bytes, batch->buffer.size, COMPRESSION_LEVEL);
    if (ZSTD_isError(size)) {
        message->status =
            TAS_ERROR(TAS_ERROR_MEMORY, "could not compress: %s", ZSTD_getErrorName(size));
    } else {
        message->buffer.size -= most - size;
    }
}

tas_status tas_batch_read(tas_reader *message, tas_memory *memory, tas_buffer *out) {
    size_t size = tas_wire_number(message, 1, TAS_BATCH_SIZE, "batch");
    size_t packed_size = message->left;
    const uint8_t *packed = tas_read_bytes(message, packed_size);
    TAS_TRY(message->status);
    TAS_TRY(tas_buffer_reserve(out, memory, size));
    ZSTD_DCtx *context = ZSTD_createDCtx();
    if (!context) {
        return TAS_ERROR(TAS_ERROR_MEMORY, "out of memory: could not start zstd");
    }
    size_t unpacked = ZSTD_decompressDCtx(context, out->bytes, size, packed, packed_size);
    ZSTD_freeDCtx(context);
    tas_wire_require(message, unpacked == size, "batch");
    out->size = unpacked == size ? size : 0;
    return message->status;
}
