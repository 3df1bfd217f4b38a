#include "state/snapshot/savestate.h"

#include "base/container.h"
#include "base/error.h"
#include "base/file.h"
#include "base/schema.h"
#include "state/attach.h"
#include "state/snapshot/snapshot.h"

#include <stdlib.h>

typedef struct saver {
    const tas_snapshot *snapshot;
    uint32_t chunk_flags;
    tas_container_writer file;
    tas_writer payload;
    const tas_layout **schemas; /* one of each, by digest */
    size_t schema_count;
    size_t schema_capacity;
    tas_piece *pieces; /* of the data chunk */
    size_t piece_count;
    size_t piece_capacity;
} saver;

static int compare_schemas(const void *left, const void *right) {
    uint64_t a = (*(const tas_layout *const *)left)->schema;
    uint64_t b = (*(const tas_layout *const *)right)->schema;
    return (a > b) - (a < b);
}

/* A local block is written as a callback block with its own hash and no entries. */
static size_t filed_entries(const tas_saved_block *block) {
    return block->local ? 0 : block->entries.count;
}

static tas_status collect_schemas(saver *saving) {
    const tas_snapshot *snapshot = saving->snapshot;
    size_t count = 0;
    for (size_t i = 0; i < snapshot->block_count; i++) {
        count += filed_entries(&snapshot->blocks[i]);
    }
    if (count > TAS_ENTRY_LIMIT) {
        return TAS_ERROR(TAS_ERROR_LIMIT, "there are %zu entries, and the limit is %d", count,
                         TAS_ENTRY_LIMIT);
    }
    TAS_TRY(tas_grow_array(saving->payload.memory, (void *)&saving->schemas,
                           &saving->schema_capacity, count + 1, sizeof(const tas_layout *)));
    const tas_layout **schemas = saving->schemas;
    for (size_t i = 0, filled = 0; i < snapshot->block_count; i++) {
        for (size_t j = 0; j < filed_entries(&snapshot->blocks[i]); j++) {
            schemas[filled++] = snapshot->blocks[i].entries.items[j].layout;
        }
    }
    qsort((void *)schemas, count, sizeof(const tas_layout *), compare_schemas);
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || schemas[i]->schema != schemas[i - 1]->schema) {
            schemas[saving->schema_count++] = schemas[i];
        }
    }
    return TAS_OK;
}

static tas_status add_payload(saver *saving, const char *tag, const char *what, size_t limit) {
    size_t size = saving->payload.buffer.size;
    if (size > limit) {
        return TAS_ERROR(TAS_ERROR_LIMIT, "%s take %zu bytes, and the limit is %zu", what, size,
                         limit);
    }
    return tas_container_add_written(&saving->file, tag, saving->chunk_flags, &saving->payload);
}

static tas_status write_schemas(saver *saving) {
    tas_write_count(&saving->payload, "schemas", TAS_SCHEMA_LIMIT, saving->schema_count);
    for (size_t i = 0; i < saving->schema_count; i++) {
        tas_schema_write(&saving->payload, saving->schemas[i]);
    }
    return add_payload(saving, TAS_SCHEMAS_TAG, "the schemas", TAS_SCHEMAS_SIZE_LIMIT);
}

static tas_status add_piece(saver *saving, const void *bytes, size_t size) {
    TAS_TRY(TAS_GROW(saving->payload.memory, saving->pieces, saving->piece_capacity,
                     saving->piece_count + 1));
    saving->pieces[saving->piece_count++] = (tas_piece){bytes, size};
    return TAS_OK;
}

static tas_status write_entry(saver *saving, const tas_entry *entry) {
    static const uint8_t zeros[1024] = {0};
    const tas_layout *const *schema = (const tas_layout *const *)bsearch(
        (const void *)&entry->layout, (const void *)saving->schemas, saving->schema_count,
        sizeof(const tas_layout *), compare_schemas);
    tas_write_string(&saving->payload, "an entry's name", TAS_NAME_LIMIT, entry->name);
    tas_write_varint(&saving->payload, (uint64_t)(schema - saving->schemas));
    tas_write_count(&saving->payload, "elements", TAS_CONTAINER_LIMIT, entry->count);
    TAS_TRY(saving->payload.status);
    TAS_TRY(add_piece(saving, entry->data, tas_entry_size(entry)));
    size_t end = tas_filed_size(entry);
    for (size_t at = tas_entry_size(entry); at < end; at += sizeof zeros) {
        TAS_TRY(add_piece(saving, zeros, tas_min(end - at, sizeof zeros)));
    }
    return TAS_OK;
}

static tas_status write_blocks(saver *saving) {
    const tas_snapshot *snapshot = saving->snapshot;
    tas_writer *out = &saving->payload;
    tas_write_string(out, "the game's name", TAS_NAME_LIMIT, snapshot->game);
    tas_write_u32(out, snapshot->version);
    tas_write_count(out, "blocks", TAS_BLOCK_LIMIT, snapshot->block_count);
    for (size_t i = 0; i < snapshot->block_count; i++) {
        const tas_saved_block *block = &snapshot->blocks[i];
        tas_write_string(out, "a block's name", TAS_NAME_LIMIT, block->name);
        bool own_hash = block->own_hash || block->local;
        tas_write_u8(out, (uint8_t)((block->plain && !block->local ? 0 : TAS_BLOCK_CALLBACK) |
                                    (own_hash ? TAS_BLOCK_OWN_HASH : 0)));
        if (own_hash) {
            tas_write_u64(out, block->digest);
        }
        tas_write_varint(out, filed_entries(block));
        for (size_t j = 0; j < filed_entries(block); j++) {
            TAS_TRY(write_entry(saving, &block->entries.items[j]));
        }
    }
    return add_payload(saving, TAS_BLOCKS_TAG, "the entries' names", TAS_BLOCKS_SIZE_LIMIT);
}

static tas_status write_chunks(saver *saving) {
    TAS_TRY(collect_schemas(saving));
    TAS_TRY(tas_container_begin(&saving->file, TAS_CONTAINER_SAVESTATE));
    TAS_TRY(write_schemas(saving));
    TAS_TRY(write_blocks(saving));
    TAS_TRY(tas_container_add_pieces(&saving->file, TAS_DATA_TAG, saving->chunk_flags,
                                     saving->pieces, saving->piece_count));
    return tas_container_end(&saving->file);
}

static tas_status write_savestate(const tas_snapshot *snapshot, uint32_t flags, tas_writer *out) {
    tas_memory *memory = out->memory;
    saver saving = {.snapshot = snapshot,
                    .chunk_flags = TAS_CHUNK_REQUIRED | flags,
                    .file.out = *out,
                    .payload.memory = memory};
    tas_status status = write_chunks(&saving);
    tas_writer_release(&saving.payload);
    tas_free(memory, (void *)saving.schemas, saving.schema_capacity * sizeof(const tas_layout *));
    tas_free(memory, saving.pieces, saving.piece_capacity * sizeof *saving.pieces);
    *out = saving.file.out;
    out->status = status;
    return status;
}

tas_status tas_snapshot_write_evidence(const tas_snapshot *snapshot, tas_writer *out) {
    return write_savestate(snapshot, 0, out);
}

tas_status tas_snapshot_check_portable(const tas_snapshot *snapshot) {
    for (size_t i = 0; i < snapshot->block_count; i++) {
        const tas_saved_block *block = &snapshot->blocks[i];
        if (block->local) {
            return TAS_ERROR(TAS_ERROR_MISMATCH,
                             "block \"%s\" is a %s, whose addresses cannot leave the process",
                             block->name, tas_local_kind(block->heap));
        }
    }
    return TAS_OK;
}

tas_status tas_snapshot_write(const tas_snapshot *snapshot, tas_writer *out) {
    out->status = tas_snapshot_check_portable(snapshot);
    TAS_TRY(out->status);
    return write_savestate(snapshot, TAS_CHUNK_COMPRESSED, out);
}

tas_status tas_snapshot_save(const tas_snapshot *snapshot, void *buffer, size_t capacity,
                             size_t *size) {
    TAS_NEED(snapshot);
    TAS_NEED(size);
    tas_memory memory = tas_memory_make(&snapshot->memory.allocator);
    tas_writer writer = {.memory = &memory};
    tas_snapshot_write(snapshot, &writer);
    tas_status status = tas_writer_deliver(&writer, buffer, capacity, size);
    tas_writer_release(&writer);
    return status;
}

tas_status tas_snapshot_save_file(const tas_snapshot *snapshot, const char *path) {
    TAS_NEED(snapshot);
    TAS_NEED(path);
    tas_memory memory = tas_memory_make(&snapshot->memory.allocator);
    tas_writer writer = {.memory = &memory};
    tas_status status = tas_snapshot_write(snapshot, &writer);
    if (status == TAS_OK) {
        status = tas_file_replace(path, writer.buffer.bytes, writer.buffer.size);
    }
    tas_writer_release(&writer);
    return status;
}

tas_status tas_state_save(tas_state *state, void *buffer, size_t capacity, size_t *size) {
    TAS_NEED(state);
    TAS_NEED(size);
    tas_snapshot *snapshot = NULL;
    TAS_TRY(tas_snapshot_take(state, &snapshot));
    tas_status status = tas_snapshot_save(snapshot, buffer, capacity, size);
    tas_snapshot_destroy(snapshot);
    return status;
}

tas_status tas_state_save_file(tas_state *state, const char *path) {
    TAS_NEED(state);
    TAS_NEED(path);
    tas_snapshot *snapshot = NULL;
    TAS_TRY(tas_snapshot_take(state, &snapshot));
    tas_status status = tas_snapshot_save_file(snapshot, path);
    tas_snapshot_destroy(snapshot);
    return status;
}
