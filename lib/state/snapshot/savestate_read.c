#include "state/snapshot/savestate.h"

#include "base/container.h"
#include "base/schema.h"
#include "state/digest.h"
#include "state/snapshot/snapshot.h"
#include "state/state.h"

#include <string.h>

enum {
    SCHEMAS,
    BLOCKS,
    DATA,
    CHUNK_COUNT
};

enum {
    SMALLEST_BLOCK = 5,
    SMALLEST_ENTRY = 4
};

static const char *const tags[CHUNK_COUNT] = {TAS_SCHEMAS_TAG, TAS_BLOCKS_TAG, TAS_DATA_TAG};

typedef struct opener {
    tas_snapshot *snapshot;
    tas_chunk chunks[CHUNK_COUNT];
    tas_buffer schema_bytes;
    const tas_layout **schemas;
    size_t schema_count;
    size_t entry_count;
    size_t data_size; /* that the entries so far lay claim to */
} opener;

static tas_status damaged(const char *how) {
    return TAS_ERROR(TAS_ERROR_CORRUPT, "the savestate is damaged: %s", how);
}

static tas_status find_chunks(const void *bytes, size_t size, tas_chunk *found) {
    tas_container_reader file;
    TAS_TRY(tas_container_open(&file, TAS_CONTAINER_SAVESTATE, bytes, size));
    for (tas_chunk chunk; tas_container_next(&file, &chunk);) {
        size_t which = 0;
        while (which < CHUNK_COUNT && !tas_chunk_is(&chunk, tags[which])) {
            which++;
        }
        if (which == CHUNK_COUNT) {
            TAS_TRY(tas_chunk_skip(&chunk));
            TAS_TRY(tas_chunk_check(&chunk));
        } else if (found[which].stored) {
            return damaged("a chunk comes twice");
        } else {
            found[which] = chunk;
        }
    }
    TAS_TRY(file.in.status);
    bool whole = found[SCHEMAS].stored && found[BLOCKS].stored && found[DATA].stored;
    return whole ? TAS_OK : damaged("a chunk is missing");
}

static tas_status read_schemas(opener *opening) {
    tas_arena *arena = &opening->snapshot->arena;
    tas_buffer *bytes = &opening->schema_bytes;
    TAS_TRY(
        tas_chunk_unpack(&opening->chunks[SCHEMAS], TAS_SCHEMAS_SIZE_LIMIT, arena->memory, bytes));
    tas_reader in = tas_reader_open(bytes->bytes, bytes->size);
    size_t count = tas_read_count(&in, "schemas", TAS_SCHEMA_LIMIT, 1);
    TAS_TRY(in.status);
    opening->schemas =
        (const tas_layout **)tas_arena_allocate(arena, count * sizeof(const tas_layout *));
    if (!opening->schemas) {
        return tas_memory_failure(arena->memory);
    }
    for (size_t i = 0; i < count; i++) {
        TAS_TRY(tas_schema_read(&in, arena, &opening->schemas[i]));
    }
    opening->schema_count = count;
    return tas_reader_finish(&in);
}

static tas_status read_entry(opener *opening, tas_reader *in, bool plain, tas_entry *out) {
    *out = (tas_entry){.name = tas_read_string(in, "an entry's name", TAS_NAME_LIMIT)};
    uint64_t schema = tas_read_varint(in);
    out->count = tas_read_count(in, "elements", TAS_CONTAINER_LIMIT, 0);
    TAS_TRY(in->status);
    if (schema >= opening->schema_count) {
        return damaged("an entry's schema is missing");
    }
    out->layout = opening->schemas[schema];
    if (plain ? *out->name || out->count == 0 || out->layout->kind < TAS_BYTES : !*out->name) {
        return damaged("an entry does not suit its kind of block");
    }
    size_t room = (TAS_CONTAINER_LIMIT - opening->data_size) & ~(size_t)(TAS_DATA_ALIGNMENT - 1);
    if (out->count > room / tas_filed_element_size(out->layout)) {
        return TAS_ERROR(TAS_ERROR_LIMIT, "the state is larger than the limit of %zu bytes",
                         TAS_CONTAINER_LIMIT);
    }
    opening->data_size += tas_filed_size(out);
    return TAS_OK;
}

static tas_status read_block(opener *opening, tas_reader *in, tas_saved_block *out) {
    tas_arena *arena = &opening->snapshot->arena;
    *out = (tas_saved_block){.name = tas_read_string(in, "a block's name", TAS_NAME_LIMIT)};
    uint8_t flags = tas_read_u8(in);
    out->plain = !(flags & TAS_BLOCK_CALLBACK);
    out->own_hash = (flags & TAS_BLOCK_OWN_HASH) != 0;
    out->digest = out->own_hash ? tas_read_u64(in) : 0;
    size_t count =
        tas_read_count(in, "entries", TAS_ENTRY_LIMIT - opening->entry_count, SMALLEST_ENTRY);
    TAS_TRY(in->status);
    if (flags > (TAS_BLOCK_CALLBACK | TAS_BLOCK_OWN_HASH) || (out->plain && count != 1)) {
        return damaged("a block is of no known kind");
    }
    tas_entry *entries = tas_arena_allocate(arena, count * sizeof *entries);
    if (!entries) {
        return tas_memory_failure(arena->memory);
    }
    for (size_t i = 0; i < count; i++) {
        TAS_TRY(read_entry(opening, in, out->plain, &entries[i]));
    }
    out->entries = (tas_entries){entries, count, NULL};
    opening->entry_count += count;
    return TAS_OK;
}

static tas_status read_blocks(opener *opening) {
    tas_snapshot *snapshot = opening->snapshot;
    TAS_TRY(tas_chunk_unpack(&opening->chunks[BLOCKS], TAS_BLOCKS_SIZE_LIMIT, &snapshot->memory,
                             &snapshot->names));
    tas_reader in = tas_reader_open(snapshot->names.bytes, snapshot->names.size);
    snapshot->game = tas_read_string(&in, "the game's name", TAS_NAME_LIMIT);
    snapshot->version = tas_read_u32(&in);
    size_t count = tas_read_count(&in, "blocks", TAS_BLOCK_LIMIT, SMALLEST_BLOCK);
    TAS_TRY(in.status);
    tas_saved_block *blocks = tas_arena_allocate(&snapshot->arena, count * sizeof *blocks);
    if (!blocks) {
        return tas_memory_failure(&snapshot->memory);
    }
    for (size_t i = 0; i < count; i++) {
        TAS_TRY(read_block(opening, &in, &blocks[i]));
        if (strcmp(i > 0 ? blocks[i - 1].name : "", blocks[i].name) >= 0) {
            return damaged("its blocks' names are not in order");
        }
    }
    snapshot->blocks = blocks;
    snapshot->block_count = count;
    return tas_reader_finish(&in);
}

/* Points the block's entries at their data, and moves `*data` past it. */
static tas_status fill_block(tas_snapshot *snapshot, tas_saved_block *block, uint8_t **data) {
    for (size_t i = 0; i < block->entries.count; i++) {
        tas_entry *entry = (tas_entry *)&block->entries.items[i];
        tas_schema_clean_bools(entry->layout, *data, entry->count);
        entry->data = *data;
        *data += tas_filed_size(entry);
    }
    TAS_TRY(tas_snapshot_index_block(snapshot, block));
    return block->own_hash ? TAS_OK
                           : tas_digest_entries(block->entries, &snapshot->memory, &block->digest);
}

static tas_status read_data(opener *opening) {
    tas_snapshot *snapshot = opening->snapshot;
    if (opening->chunks[DATA].size != opening->data_size) {
        return damaged("its data is not as long as its entries say");
    }
    /* Empty entries too must point somewhere. */
    TAS_TRY(tas_buffer_reserve(&snapshot->data, &snapshot->memory, TAS_DATA_ALIGNMENT));
    TAS_TRY(tas_chunk_unpack(&opening->chunks[DATA], TAS_CONTAINER_LIMIT, &snapshot->memory,
                             &snapshot->data));
    uint8_t *data = snapshot->data.bytes;
    for (size_t i = 0; i < snapshot->block_count; i++) {
        TAS_TRY(fill_block(snapshot, &snapshot->blocks[i], &data));
    }
    return tas_snapshot_seal(snapshot);
}

static tas_status read_chunks(opener *opening) {
    TAS_TRY(read_schemas(opening));
    TAS_TRY(read_blocks(opening));
    return read_data(opening);
}

tas_status tas_snapshot_open(const void *bytes, size_t size, const tas_allocator *allocator,
                             tas_snapshot **out) {
    TAS_NEED(out);
    *out = NULL;
    if (size > 0) {
        TAS_NEED(bytes);
    }
    TAS_TRY(tas_check_allocator(allocator));
    opener opening = {0};
    TAS_TRY(find_chunks(bytes, size, opening.chunks));
    TAS_TRY(tas_snapshot_create(allocator, "", 0, 0, &opening.snapshot));
    tas_status status = read_chunks(&opening);
    tas_buffer_release(&opening.schema_bytes, &opening.snapshot->memory);
    if (status != TAS_OK) {
        tas_snapshot_destroy(opening.snapshot);
        return status;
    }
    *out = opening.snapshot;
    return TAS_OK;
}

static tas_status in_file(const char *path, tas_status status) {
    return status == TAS_OK ? TAS_OK : TAS_ERROR_IN(status, "cannot read \"%s\"", path);
}

tas_status tas_snapshot_open_file(const char *path, const tas_allocator *allocator,
                                  tas_snapshot **out) {
    TAS_NEED(out);
    *out = NULL;
    TAS_NEED(path);
    TAS_TRY(tas_check_allocator(allocator));
    tas_memory memory = tas_memory_make(allocator);
    tas_buffer file = {0};
    TAS_TRY(tas_container_read_file(path, TAS_CONTAINER_SAVESTATE, &memory, &file));
    tas_status status = tas_snapshot_open(file.bytes, file.size, allocator, out);
    tas_buffer_release(&file, &memory);
    return in_file(path, status);
}

tas_status tas_state_load(tas_state *state, const void *bytes, size_t size) {
    TAS_NEED(state);
    TAS_TRY(tas_state_check_restorable(state));
    tas_snapshot *snapshot = NULL;
    TAS_TRY(tas_snapshot_open(bytes, size, tas_state_allocator(state), &snapshot));
    tas_status status = tas_state_restore_snapshot(state, snapshot);
    tas_snapshot_destroy(snapshot);
    return status;
}

tas_status tas_state_load_file(tas_state *state, const char *path) {
    TAS_NEED(state);
    TAS_NEED(path);
    TAS_TRY(tas_state_check_restorable(state));
    tas_snapshot *snapshot = NULL;
    TAS_TRY(tas_snapshot_open_file(path, tas_state_allocator(state), &snapshot));
    tas_status status = tas_state_restore_snapshot(state, snapshot);
    tas_snapshot_destroy(snapshot);
    return status == TAS_OK ? TAS_OK : TAS_ERROR_IN(status, "cannot load \"%s\"", path);
}
