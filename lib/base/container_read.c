#include "base/container.h"

#include "base/bits.h"
#include "base/container_format.h"
#include "base/error.h"
#include "base/file.h"

#include <inttypes.h>
#include <string.h>
#include <xxhash.h>
#include <zstd.h>
#include <zstd_errors.h>

enum {
    FIRST_ROOM = 64 * 1024,
    NAME_SIZE = 4 /* the signature's start, which line ends do not touch */
};

static const char *const kind_names[TAS_CONTAINER_KIND_COUNT] = {"a savestate", "a movie",
                                                                 "an autosave journal"};

/* Checks a header's final checksum, and continues the chain with it. */
static bool unseal_header(tas_container_reader *reader, const uint8_t *header, size_t size) {
    size -= TAS_CHECKSUM_SIZE;
    uint64_t checksum = XXH3_64bits_withSeed(header, size, reader->chain);
    if (checksum != tas_load_little(header + size, TAS_CHECKSUM_SIZE)) {
        return false;
    }
    reader->chain = checksum;
    return true;
}

static tas_status check_signature(tas_container_kind kind, const uint8_t *bytes, size_t size) {
    if (size == 0) {
        return TAS_ERROR(TAS_ERROR_CORRUPT, "the file is empty: cut short, or not %s",
                         kind_names[kind]);
    }
    if (memcmp(bytes, TAS_SIGNATURE, tas_min(size, TAS_SIGNATURE_SIZE)) != 0) {
        if (size >= NAME_SIZE && memcmp(bytes, TAS_SIGNATURE, NAME_SIZE) == 0) {
            return TAS_ERROR(TAS_ERROR_CORRUPT,
                             "the file is damaged, perhaps by a transfer in text mode");
        }
        return TAS_ERROR(TAS_ERROR_CORRUPT, "this is not %s", kind_names[kind]);
    }
    if (size < TAS_FILE_HEADER_SIZE) {
        return TAS_ERROR(TAS_ERROR_CORRUPT, "the file is cut short, inside its header");
    }
    return TAS_OK;
}

static tas_status check_kind(tas_container_kind kind, const uint8_t *tag) {
    for (int each = 0; each < TAS_CONTAINER_KIND_COUNT; each++) {
        if (memcmp(tag, tas_container_tag((tas_container_kind)each), TAS_TAG_SIZE) == 0) {
            return each == (int)kind ? TAS_OK
                                     : TAS_ERROR(TAS_ERROR_MISMATCH, "this is %s, not %s",
                                                 kind_names[each], kind_names[kind]);
        }
    }
    return TAS_ERROR(TAS_ERROR_MISMATCH,
                     "this is not %s, but a kind of file from a newer libtasline",
                     kind_names[kind]);
}

static tas_status read_file_header(tas_container_reader *reader) {
    tas_reader *in = &reader->in;
    TAS_TRY(check_signature(reader->kind, in->next, in->left));
    if (!unseal_header(reader, in->next, TAS_FILE_HEADER_SIZE)) {
        return TAS_ERROR(TAS_ERROR_CORRUPT, "the file is damaged: its header fails its checksum");
    }
    TAS_TRY(check_kind(reader->kind, in->next + TAS_SIGNATURE_SIZE));
    tas_read_bytes(in, TAS_SIGNATURE_SIZE + TAS_TAG_SIZE);
    uint32_t version = tas_read_u32(in);
    tas_read_bytes(in, TAS_CHECKSUM_SIZE);
    if (version == 0) {
        return TAS_ERROR(TAS_ERROR_CORRUPT, "the file is damaged: its format version is 0");
    }
    if (version > TAS_FORMAT_VERSION) {
        return TAS_ERROR(TAS_ERROR_MISMATCH,
                         "the file has format version %" PRIu32
                         ", and needs a newer libtasline; this one reads up to %d",
                         version, TAS_FORMAT_VERSION);
    }
    return TAS_OK;
}

tas_status tas_container_open(tas_container_reader *reader, tas_container_kind kind,
                              const void *bytes, size_t size) {
    *reader = (tas_container_reader){.in = tas_reader_open(bytes, size), .kind = kind};
    reader->in.status = read_file_header(reader);
    return reader->in.status;
}

static tas_status screen_header(const void *kind, const uint8_t *bytes, size_t size) {
    tas_container_reader reader;
    return tas_container_open(&reader, *(const tas_container_kind *)kind, bytes, size);
}

tas_status tas_container_read_file(const char *path, tas_container_kind kind, tas_memory *memory,
                                   tas_buffer *out) {
    tas_file_rules rules = {.limit = TAS_CONTAINER_LIMIT, .screen = screen_header, .user = &kind};
    return tas_file_read(path, &rules, memory, out);
}

static tas_status read_chunk(tas_container_reader *reader, tas_chunk *out) {
    tas_reader *in = &reader->in;
    if (in->left < TAS_CHUNK_HEADER_SIZE) {
        return TAS_ERROR(TAS_ERROR_CORRUPT, "the file is cut short");
    }
    if (!unseal_header(reader, in->next, TAS_CHUNK_HEADER_SIZE)) {
        return TAS_ERROR(TAS_ERROR_CORRUPT,
                         "the file is damaged: a chunk's header fails its checksum");
    }
    *out = (tas_chunk){0};
    for (size_t i = 0; i < TAS_TAG_SIZE; i++) {
        uint8_t letter = tas_read_u8(in);
        out->tag[i] = (char)(letter >= ' ' && letter <= '~' ? letter : '?'); /* for messages */
    }
    out->flags = tas_read_u32(in);
    uint64_t stored_size = tas_read_u64(in);
    out->size = tas_read_u64(in);
    out->checksum = tas_read_u64(in);
    tas_read_bytes(in, TAS_CHECKSUM_SIZE);
    if (stored_size > in->left) {
        return TAS_ERROR(TAS_ERROR_CORRUPT, "the file is cut short, inside chunk \"%s\"", out->tag);
    }
    out->stored_size = (size_t)stored_size;
    out->stored = tas_read_bytes(in, out->stored_size);
    return TAS_OK;
}

bool tas_container_next(tas_container_reader *reader, tas_chunk *out) {
    tas_reader *in = &reader->in;
    if (in->status != TAS_OK || (reader->kind == TAS_CONTAINER_JOURNAL && in->left == 0)) {
        return false;
    }
    in->status = read_chunk(reader, out);
    if (in->status == TAS_OK && tas_chunk_is(out, TAS_END_TAG)) {
        in->status = tas_chunk_check(out);
        tas_reader_finish(in);
        return false;
    }
    return in->status == TAS_OK;
}

bool tas_chunk_is(const tas_chunk *chunk, const char *tag) {
    return memcmp(chunk->tag, tag, TAS_TAG_SIZE) == 0;
}

static tas_status damaged(const tas_chunk *chunk, const char *how) {
    return TAS_ERROR(TAS_ERROR_CORRUPT, "the file is damaged: chunk \"%s\" %s", chunk->tag, how);
}

tas_status tas_chunk_check(const tas_chunk *chunk) {
    bool sound = XXH3_64bits(chunk->stored, chunk->stored_size) == chunk->checksum;
    return sound ? TAS_OK : damaged(chunk, "fails its checksum");
}

tas_status tas_chunk_skip(const tas_chunk *chunk) {
    if (chunk->flags & TAS_CHUNK_REQUIRED) {
        return TAS_ERROR(TAS_ERROR_MISMATCH,
                         "the file has an unknown required chunk, \"%s\", and needs a newer "
                         "libtasline",
                         chunk->tag);
    }
    return TAS_OK;
}

/* Doubles a full buffer, up to `size`. */
static tas_status make_room(tas_buffer *out, tas_memory *memory, size_t size) {
    if (out->size < out->capacity || out->capacity >= size) {
        return TAS_OK;
    }
    size_t capacity = tas_min(tas_max(2 * out->capacity, FIRST_ROOM), size);
    uint8_t *bytes = tas_resize(memory, out->bytes, out->capacity, capacity);
    if (!bytes) {
        return tas_memory_failure(memory);
    }
    *out = (tas_buffer){bytes, out->size, capacity};
    return TAS_OK;
}

static tas_status decompress(const tas_chunk *chunk, ZSTD_DCtx *context, tas_memory *memory,
                             tas_buffer *out) {
    size_t size = (size_t)chunk->size;
    ZSTD_inBuffer source = {chunk->stored, chunk->stored_size, 0};
    size_t pending = 0;
    bool advanced = false;
    do {
        TAS_TRY(make_room(out, memory, tas_max(size, 1)));
        ZSTD_outBuffer room = {out->bytes, tas_min(out->capacity, size), out->size};
        size_t read = source.pos;
        pending = ZSTD_decompressStream(context, &room, &source);
        if (ZSTD_isError(pending)) {
            return ZSTD_getErrorCode(pending) == ZSTD_error_memory_allocation
                       ? TAS_ERROR(TAS_ERROR_MEMORY, "out of memory: could not decompress")
                       : damaged(chunk, "does not decompress");
        }
        advanced = source.pos > read || room.pos > out->size;
        out->size = room.pos;
    } while (pending > 0 && advanced);
    bool exact = pending == 0 && out->size == size && source.pos == source.size;
    return exact ? TAS_OK : damaged(chunk, "is not of the size that it declares");
}

tas_status tas_chunk_unpack(const tas_chunk *chunk, size_t limit, tas_memory *memory,
                            tas_buffer *out) {
    out->size = 0;
    if (chunk->flags & ~(uint32_t)(TAS_CHUNK_REQUIRED | TAS_CHUNK_COMPRESSED)) {
        return TAS_ERROR(TAS_ERROR_MISMATCH,
                         "chunk \"%s\" has unknown flags, and needs a newer libtasline",
                         chunk->tag);
    }
    limit = tas_min(limit, TAS_CONTAINER_LIMIT);
    if (chunk->size > limit) {
        return TAS_ERROR(TAS_ERROR_LIMIT,
                         "chunk \"%s\" has %" PRIu64 " bytes, and the limit is %zu", chunk->tag,
                         chunk->size, limit);
    }
    TAS_TRY(tas_chunk_check(chunk));
    if (!(chunk->flags & TAS_CHUNK_COMPRESSED)) {
        return chunk->size == chunk->stored_size
                   ? tas_buffer_append(out, memory, chunk->stored, chunk->stored_size)
                   : damaged(chunk, "is not of the size that it declares");
    }
    if (chunk->stored_size < 4 || tas_load_little(chunk->stored, 4) != ZSTD_MAGICNUMBER) {
        /* This keeps out zstd's legacy formats, whose decoders ignore the window's limit. */
        return damaged(chunk, "does not decompress");
    }
    ZSTD_DCtx *context = ZSTD_createDCtx();
    if (!context) {
        return TAS_ERROR(TAS_ERROR_MEMORY, "out of memory: could not start zstd");
    }
    ZSTD_DCtx_setParameter(context, ZSTD_d_windowLogMax, TAS_WINDOW_LOG_LIMIT);
    tas_status status = decompress(chunk, context, memory, out);
    ZSTD_freeDCtx(context);
    return status;
}
