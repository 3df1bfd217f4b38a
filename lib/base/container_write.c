#include "base/container.h"

#include "base/bits.h"
#include "base/container_format.h"
#include "base/error.h"

#include <string.h>
#include <xxhash.h>
#include <zstd.h>

enum {
    COMPRESSION_LEVEL = 3,
    SMALLEST_COMPRESSED = 64,
    LEAST_ROOM = 4096
};

/* Ends a header with its checksum, which continues the chain. */
static void seal_header(tas_container_writer *writer, uint8_t *header, size_t size) {
    size -= TAS_CHECKSUM_SIZE;
    writer->chain = XXH3_64bits_withSeed(header, size, writer->chain);
    tas_store_little(header + size, TAS_CHECKSUM_SIZE, writer->chain);
}

tas_status tas_container_begin(tas_container_writer *writer, tas_container_kind kind) {
    tas_writer *out = &writer->out;
    tas_write_bytes(out, TAS_SIGNATURE, TAS_SIGNATURE_SIZE);
    tas_write_bytes(out, tas_container_tag(kind), TAS_TAG_SIZE);
    tas_write_u32(out, TAS_FORMAT_VERSION);
    tas_write_u64(out, 0);
    TAS_TRY(out->status);
    writer->chain = 0;
    seal_header(writer, out->buffer.bytes + out->buffer.size - TAS_FILE_HEADER_SIZE,
                TAS_FILE_HEADER_SIZE);
    return TAS_OK;
}

static tas_status compress_piece(tas_writer *out, ZSTD_CCtx *context, tas_piece piece, bool last) {
    tas_buffer *buffer = &out->buffer;
    ZSTD_inBuffer source = {piece.bytes, piece.size, 0};
    size_t pending = 0;
    do {
        TAS_TRY(tas_buffer_reserve(buffer, out->memory, LEAST_ROOM));
        ZSTD_outBuffer room = {buffer->bytes, buffer->capacity, buffer->size};
        pending =
            ZSTD_compressStream2(context, &room, &source, last ? ZSTD_e_end : ZSTD_e_continue);
        if (ZSTD_isError(pending)) {
            return TAS_ERROR(TAS_ERROR_MEMORY, "could not compress: %s",
                             ZSTD_getErrorName(pending));
        }
        buffer->size = room.pos;
    } while (last ? pending > 0 : source.pos < source.size);
    return TAS_OK;
}

static tas_status compress(tas_writer *out, const tas_piece *pieces, size_t count, size_t size) {
    ZSTD_CCtx *context = ZSTD_createCCtx();
    if (!context) {
        return TAS_ERROR(TAS_ERROR_MEMORY, "out of memory: could not start zstd");
    }
    ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, COMPRESSION_LEVEL);
    ZSTD_CCtx_setPledgedSrcSize(context, size);
    tas_status status = TAS_OK;
    for (size_t i = 0; i < count && status == TAS_OK; i++) {
        status = compress_piece(out, context, pieces[i], i + 1 == count);
    }
    ZSTD_freeCCtx(context);
    return status;
}

/* Clears the flag for compression if it gains nothing. */
static void write_payload(tas_writer *out, uint32_t *flags, const tas_piece *pieces, size_t count,
                          size_t size) {
    size_t start = out->buffer.size;
    if ((*flags & TAS_CHUNK_COMPRESSED) && size >= SMALLEST_COMPRESSED) {
        out->status = compress(out, pieces, count, size);
        if (out->buffer.size - start < size) {
            return;
        }
        out->buffer.size = start;
    }
    *flags &= ~(uint32_t)TAS_CHUNK_COMPRESSED;
    for (size_t i = 0; i < count; i++) {
        tas_write_bytes(out, pieces[i].bytes, pieces[i].size);
    }
}

static tas_status too_large(void) {
    return TAS_ERROR(TAS_ERROR_LIMIT, "a file holds at most %zu bytes", TAS_CONTAINER_LIMIT);
}

static tas_status add_chunk(tas_container_writer *writer, const char *tag, uint32_t flags,
                            const tas_piece *pieces, size_t count) {
    tas_writer *out = &writer->out;
    size_t size = 0;
    for (size_t i = 0; i < count; i++) {
        if (pieces[i].size > TAS_CONTAINER_LIMIT - size) {
            return too_large();
        }
        size += pieces[i].size;
    }
    size_t start = out->buffer.size;
    if (tas_write_room(out, TAS_CHUNK_HEADER_SIZE)) {
        write_payload(out, &flags, pieces, count, size);
    }
    TAS_TRY(out->status);
    if (out->buffer.size > TAS_CONTAINER_LIMIT) {
        return too_large();
    }
    uint8_t *header = out->buffer.bytes + start;
    size_t stored_size = out->buffer.size - start - TAS_CHUNK_HEADER_SIZE;
    memcpy(header, tag, TAS_TAG_SIZE);
    tas_store_little(header + 4, 4, flags);
    tas_store_little(header + 8, 8, stored_size);
    tas_store_little(header + 16, 8, size);
    tas_store_little(header + 24, 8, XXH3_64bits(header + TAS_CHUNK_HEADER_SIZE, stored_size));
    seal_header(writer, header, TAS_CHUNK_HEADER_SIZE);
    return TAS_OK;
}

tas_status tas_container_add_pieces(tas_container_writer *writer, const char *tag, uint32_t flags,
                                    const tas_piece *pieces, size_t count) {
    if (writer->out.status == TAS_OK) {
        writer->out.status = add_chunk(writer, tag, flags, pieces, count);
    }
    return writer->out.status;
}

tas_status tas_container_add(tas_container_writer *writer, const char *tag, uint32_t flags,
                             const void *bytes, size_t size) {
    return tas_container_add_pieces(writer, tag, flags, &(tas_piece){bytes, size}, 1);
}

tas_status tas_container_add_written(tas_container_writer *writer, const char *tag, uint32_t flags,
                                     tas_writer *payload) {
    if (writer->out.status == TAS_OK) {
        writer->out.status = payload->status;
    }
    tas_container_add(writer, tag, flags, payload->buffer.bytes, payload->buffer.size);
    payload->buffer.size = 0;
    return writer->out.status;
}

tas_status tas_container_end(tas_container_writer *writer) {
    return tas_container_add_pieces(writer, TAS_END_TAG, TAS_CHUNK_REQUIRED, NULL, 0);
}
