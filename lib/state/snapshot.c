#include "state/snapshot.h"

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
                               .foreign = true,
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
        tas_arena_release(&snapshot->arena);
        tas_free(&snapshot->memory, snapshot, sizeof *snapshot);
    }
}

uint64_t tas_snapshot_hash(const tas_snapshot *snapshot) {
    return snapshot ? snapshot->hash : 0;
}

static int compare_entries(const void *left, const void *right) {
    const tas_entry *a = *(const tas_entry *const *)left;
    const tas_entry *b = *(const tas_entry *const *)right;
    int order = strcmp(a->name, b->name);
    return order != 0 ? order : (a > b) - (a < b);
}

tas_status tas_snapshot_index_block(tas_snapshot *snapshot, tas_saved_block *block) {
    size_t count = block->entries.count;
    const tas_entry **sorted =
        (const tas_entry **)tas_arena_allocate(&snapshot->arena, count * sizeof(const tas_entry *));
    block->by_name = sorted;
    block->ordinals = tas_arena_allocate(&snapshot->arena, count * sizeof *block->ordinals);
    if (!sorted || !block->ordinals) {
        return tas_memory_failure(&snapshot->memory);
    }
    for (size_t i = 0; i < count; i++) {
        sorted[i] = &block->entries.items[i];
    }
    qsort((void *)sorted, count, sizeof(const tas_entry *), compare_entries);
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

const tas_entry *tas_snapshot_find_entry(const tas_saved_block *block, const char *name,
                                         size_t ordinal) {
    size_t low = 0;
    for (size_t high = block->entries.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (strcmp(block->by_name[middle]->name, name) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    size_t place = low + ordinal;
    bool found = place < block->entries.count && strcmp(block->by_name[place]->name, name) == 0;
    return found ? block->by_name[place] : NULL;
}
