#include "state/snapshot/snapshot.h"

#include "base/error.h"
#include "state/digest.h"

#include <stdlib.h>
#include <string.h>

tas_status tas_snapshot_create(const tas_allocator *allocator, const char *game, uint32_t version,
                               size_t block_count, tas_snapshot **out) {
    tas_memory memory = tas_memory_make(allocator);
    tas_snapshot *snapshot = tas_allocate(&memory, sizeof *snapshot);
    if (!snapshot) {
        return tas_memory_failure(&memory);
    }
    *snapshot = (tas_snapshot){.memory = memory,
                               .arena.memory = &snapshot->memory,
                               .version = version,
                               .block_count = block_count};
    size_t size = block_count * sizeof *snapshot->blocks;
    snapshot->game = tas_arena_copy(&snapshot->arena, game, strlen(game) + 1);
    snapshot->blocks = tas_arena_allocate(&snapshot->arena, size);
    if (!snapshot->game || !snapshot->blocks) {
        tas_snapshot_destroy(snapshot);
        return TAS_ERROR_MEMORY;
    }
    memset(snapshot->blocks, 0, size);
    *out = snapshot;
    return TAS_OK;
}

void tas_snapshot_destroy(tas_snapshot *snapshot) {
    if (snapshot) {
        tas_identity_release(snapshot->source);
        tas_buffer_release(&snapshot->names, &snapshot->memory);
        tas_buffer_release(&snapshot->data, &snapshot->memory);
        tas_arena_release(&snapshot->arena);
        tas_free(&snapshot->memory, snapshot, sizeof *snapshot);
    }
}

uint64_t tas_snapshot_hash(const tas_snapshot *snapshot) {
    return snapshot ? snapshot->hash : 0;
}

const char *tas_snapshot_game(const tas_snapshot *snapshot, uint32_t *version) {
    if (version) {
        *version = snapshot ? snapshot->version : 0;
    }
    return snapshot ? snapshot->game : "";
}

tas_status tas_snapshot_index_block(tas_snapshot *snapshot, tas_saved_block *block) {
    size_t count = block->entries.count;
    TAS_TRY(tas_entries_sort(&block->entries, &snapshot->arena));
    block->ordinals = tas_arena_allocate(&snapshot->arena, count * sizeof *block->ordinals);
    if (!block->ordinals) {
        return tas_memory_failure(&snapshot->memory);
    }
    const tas_entry *const *sorted = block->entries.by_name;
    for (size_t i = 0, ordinal = 0; i < count; i++) {
        ordinal = i > 0 && strcmp(sorted[i - 1]->name, sorted[i]->name) == 0 ? ordinal + 1 : 0;
        block->ordinals[sorted[i] - block->entries.items] = ordinal;
    }
    return TAS_OK;
}

tas_status tas_snapshot_seal(tas_snapshot *snapshot) {
    size_t count = snapshot->block_count;
    uint64_t *words = tas_arena_allocate(&snapshot->arena, count * sizeof *words);
    if (!words) {
        return tas_memory_failure(&snapshot->memory);
    }
    for (size_t i = 0; i < count; i++) {
        words[i] = tas_digest_word(snapshot->blocks[i].digest);
    }
    snapshot->hash = tas_digest_of_words(words, count);
    return TAS_OK;
}

static int compare_name_with_block(const void *name, const void *block) {
    return strcmp(name, ((const tas_saved_block *)block)->name);
}

const tas_saved_block *tas_snapshot_find_block(const tas_snapshot *snapshot, const char *name) {
    return bsearch(name, snapshot->blocks, snapshot->block_count, sizeof *snapshot->blocks,
                   compare_name_with_block);
}
