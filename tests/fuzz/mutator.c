/* Mutates a savestate, a movie or a journal behind its checksums and compression, so that inputs
 * and findings are real files. Anything else is mutated as libFuzzer would. */
#include "base/bits.h"
#include "base/container.h"
#include "forge.h"

#include <string.h>
#include <xxhash.h>

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t capacity);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed);

enum {
    PAYLOAD_LIMIT = 2 << 20,
    LARGE_PAYLOAD = 1 << 13, /* uncompressed, it would hardly fit in an input */
    GROWTH = 64,
    FORGERY_ODDS = 101 /* one in so many changes makes up a new file; such files are slow */
};

typedef enum change {
    CHANGE_RAW_BYTES,
    CHANGE_DROP,
    CHANGE_REPEAT,
    CHANGE_AND_COMPRESS,
    CHANGE_COUNT = 16 /* the rest change a payload */
} change;

static uint64_t seal_header(uint8_t *header, size_t size, uint64_t chain) {
    chain = XXH3_64bits_withSeed(header, size - 8, chain);
    tas_store_little(header + size - 8, 8, chain);
    return chain;
}

static void repair_checksums(uint8_t *bytes, size_t size) {
    if (size < TAS_FILE_HEADER_SIZE) {
        return;
    }
    uint64_t chain = seal_header(bytes, TAS_FILE_HEADER_SIZE, 0);
    for (size_t at = TAS_FILE_HEADER_SIZE; size - at >= TAS_CHUNK_HEADER_SIZE;) {
        uint8_t *header = bytes + at;
        at += TAS_CHUNK_HEADER_SIZE;
        size_t stored = tas_min((size_t)tas_load_little(header + 8, 8), size - at);
        tas_store_little(header + 24, 8, XXH3_64bits(bytes + at, stored));
        chain = seal_header(header, TAS_CHUNK_HEADER_SIZE, chain);
        at += stored;
    }
}

static void copy_chunk(tas_container_writer *writer, const tas_chunk *chunk, bool chosen,
                       change how) {
    tas_memory *memory = writer->out.memory;
    tas_buffer payload = {0};
    tas_chunk_unpack(chunk, PAYLOAD_LIMIT, memory, &payload); /* or as much as it gives */
    uint32_t flags = chunk->flags & TAS_CHUNK_REQUIRED;
    if (how == CHANGE_AND_COMPRESS || payload.size > LARGE_PAYLOAD) {
        flags |= TAS_CHUNK_COMPRESSED;
    }
    if (chosen && how == CHANGE_REPEAT) {
        tas_container_add(writer, chunk->tag, flags, payload.bytes, payload.size);
    } else if (chosen && tas_buffer_reserve(&payload, memory, GROWTH) == TAS_OK) {
        payload.size = LLVMFuzzerMutate(payload.bytes, payload.size, payload.size + GROWTH);
    }
    if (!chosen || how != CHANGE_DROP) {
        tas_container_add(writer, chunk->tag, flags, payload.bytes, payload.size);
    }
    tas_buffer_release(&payload, memory);
}

/* Gives the new size, or 0 if it leaves the bytes alone. */
static size_t change_chunk(tas_container_reader reader, uint8_t *bytes, size_t capacity,
                           unsigned seed) {
    size_t count = 0;
    tas_chunk chunk;
    for (tas_container_reader counter = reader; tas_container_next(&counter, &chunk);) {
        count++;
    }
    if (count == 0) {
        return 0;
    }
    tas_memory memory = tas_memory_make(NULL);
    tas_container_writer writer = {.out.memory = &memory};
    tas_container_begin(&writer, reader.kind);
    bool forges = seed % FORGERY_ODDS == 0;
    if (forges) {
        forge_chunks(&writer, reader.kind, seed);
    }
    for (size_t i = 0; !forges && tas_container_next(&reader, &chunk); i++) {
        copy_chunk(&writer, &chunk, i == seed / CHANGE_COUNT % count,
                   (change)(seed % CHANGE_COUNT));
    }
    if (reader.kind != TAS_CONTAINER_JOURNAL) {
        tas_container_end(&writer);
    }
    size_t size = 0;
    tas_status status = tas_writer_deliver(&writer.out, bytes, capacity, &size);
    tas_writer_release(&writer.out);
    return status == TAS_OK ? size : 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed) {
    for (int kind = 0; kind < TAS_CONTAINER_KIND_COUNT; kind++) {
        tas_container_reader reader;
        if (tas_container_open(&reader, (tas_container_kind)kind, bytes, size) == TAS_OK) {
            bool raw = seed % CHANGE_COUNT == CHANGE_RAW_BYTES;
            size_t changed = raw ? 0 : change_chunk(reader, bytes, capacity, seed);
            if (changed == 0) {
                changed = LLVMFuzzerMutate(bytes, size, capacity);
                repair_checksums(bytes, changed);
            }
            return changed;
        }
    }
    return LLVMFuzzerMutate(bytes, size, capacity);
}
