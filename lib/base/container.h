/* The chunked file that savestates, movies and journals share; see docs/format.md. */
#ifndef TAS_BASE_CONTAINER_H
#define TAS_BASE_CONTAINER_H

#include "base/reader.h"
#include "base/writer.h"

/* The most bytes in a file, and in a chunk once it is decompressed: 4 GiB, or what fits. */
#define TAS_CONTAINER_LIMIT ((size_t)(SIZE_MAX > UINT32_MAX ? (uint64_t)1 << 32 : SIZE_MAX / 2))

enum {
    TAS_FORMAT_VERSION = 1,
    TAS_FILE_HEADER_SIZE = 24,
    TAS_CHUNK_HEADER_SIZE = 40
};

typedef enum tas_container_kind {
    TAS_CONTAINER_SAVESTATE,
    TAS_CONTAINER_MOVIE,
    TAS_CONTAINER_JOURNAL, /* has no end chunk */
    TAS_CONTAINER_KIND_COUNT
} tas_container_kind;

enum {
    TAS_CHUNK_REQUIRED = 1,  /* a reader that does not know the tag must refuse the file */
    TAS_CHUNK_COMPRESSED = 2 /* when writing: if that is worth it */
};

/* Writing. Zero it, and set `out.memory`. A failure sticks in `out.status`, so checking the last
 * call is enough. Then save `out.buffer` or use tas_writer_deliver(), and release `out`.
 *
 * Each chunk's checksum continues from the one before. To append to a journal, keep the writer:
 * add a chunk, append `out.buffer` to the file, and set its size to 0. If that fails, put `chain`
 * back as it was. To continue a journal that was read, take `chain` from its reader. */
typedef struct tas_container_writer {
    tas_writer out;
    uint64_t chain;
} tas_container_writer;

typedef struct tas_piece {
    const void *bytes;
    size_t size;
} tas_piece;

tas_status tas_container_begin(tas_container_writer *writer, tas_container_kind kind);

/* `tag` is four ASCII characters. */
tas_status tas_container_add(tas_container_writer *writer, const char *tag, uint32_t flags,
                             const void *bytes, size_t size);

/* The payload is the pieces, one after another. */
tas_status tas_container_add_pieces(tas_container_writer *writer, const char *tag, uint32_t flags,
                                    const tas_piece *pieces, size_t count);

/* Adds what `payload` holds, or takes on its failure, and empties it for the next chunk. */
tas_status tas_container_add_written(tas_container_writer *writer, const char *tag, uint32_t flags,
                                     tas_writer *payload);

tas_status tas_container_end(tas_container_writer *writer);

/* Reading. Nothing is copied, so the file's bytes must outlive the reader and its chunks. */
typedef struct tas_container_reader {
    tas_reader in;
    tas_container_kind kind;
    uint64_t chain;
} tas_container_reader;

/* Its header is sound; its payload is yet to be checked. */
typedef struct tas_chunk {
    char tag[5];
    uint32_t flags;
    uint64_t size; /* as declared, once decompressed */
    const uint8_t *stored;
    size_t stored_size;
    uint64_t checksum;
} tas_chunk;

/* tas_file_read(), which gives up as soon as the first bytes are not those of this kind. */
tas_status tas_container_read_file(const char *path, tas_container_kind kind, tas_memory *memory,
                                   tas_buffer *out);

/* TAS_ERROR_CORRUPT for what is cut, damaged or foreign; TAS_ERROR_MISMATCH for another kind or a
 * newer version. */
tas_status tas_container_open(tas_container_reader *reader, tas_container_kind kind,
                              const void *bytes, size_t size);

/* False at the end or on failure; `in.status` tells which. In a journal, take a failure here or in
 * a payload for the torn tail. */
bool tas_container_next(tas_container_reader *reader, tas_chunk *out);

bool tas_chunk_is(const tas_chunk *chunk, const char *tag);

/* Checks the payload, and decompresses it into `out`, replacing the contents. `out` grows as bytes
 * really come, and is the caller's to release whatever happens. A chunk of more than `limit` is
 * refused at once. After a failure (TAS_ERROR_CORRUPT for damage), later chunks still read. */
tas_status tas_chunk_unpack(const tas_chunk *chunk, size_t limit, tas_memory *memory,
                            tas_buffer *out);

/* Checks the payload's checksum only. */
tas_status tas_chunk_check(const tas_chunk *chunk);

/* For an unknown tag: refuses the chunk if it is required. It does not look at the payload. */
tas_status tas_chunk_skip(const tas_chunk *chunk);

#endif
