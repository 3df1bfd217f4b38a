/* Copying the live state into a snapshot. It leaves the working set alone. */
#include "state/callback/image.h"
#include "state/callback/io.h"
#include "state/digest.h"
#include "state/snapshot/snapshot.h"
#include "state/state.h"

#include <string.h>

typedef struct taker {
    tas_state *state;
    tas_snapshot *snapshot;
    tas_buffer image;
    tas_term *clones; /* of the state's terms, each made when it is first met */
    size_t clone_count;
} taker;

static tas_status take_plain(tas_snapshot *snapshot, const tas_block *block,
                             tas_saved_block *saved) {
    tas_arena *arena = &snapshot->arena;
    tas_entry entry = {.name = "", .count = block->count};
    TAS_TRY(tas_layout_clone(arena, block->layout, &entry.layout));
    saved->native = tas_arena_copy(arena, block->desc.data, block->desc.size);
    saved->native_size = block->desc.size;
    entry.data = saved->native;
    if (!block->layout->dense) {
        uint8_t *packed = tas_arena_allocate(arena, tas_entry_size(&entry));
        if (!packed) {
            return tas_memory_failure(arena->memory);
        }
        tas_layout_pack(block->layout, block->desc.data, block->count, packed);
        entry.data = packed;
    }
    saved->entries = (tas_entries){tas_arena_copy(arena, &entry, sizeof entry), 1, NULL};
    return saved->native && saved->entries.items ? TAS_OK : tas_memory_failure(arena->memory);
}

static tas_status take_raw(tas_snapshot *snapshot, const tas_block *block, tas_saved_block *saved) {
    saved->native_size = tas_block_live_size(block);
    saved->native = tas_arena_copy(&snapshot->arena, block->desc.data, saved->native_size);
    return saved->native ? TAS_OK : tas_memory_failure(&snapshot->memory);
}

/* Makes the entry independent of the state and of the image. */
static tas_status adopt_entry(taker *taking, uint32_t term, tas_entry *entry) {
    tas_arena *arena = &taking->snapshot->arena;
    size_t old_count = taking->clone_count;
    TAS_TRY(TAS_GROW(arena->memory, taking->clones, taking->clone_count, (size_t)term + 1));
    for (size_t i = old_count; i < taking->clone_count; i++) {
        taking->clones[i] = (tas_term){0};
    }
    tas_term *clone = &taking->clones[term];
    if (!clone->name) {
        TAS_TRY(tas_layout_clone(arena, entry->layout, &clone->layout));
        clone->name = tas_arena_copy(arena, entry->name, strlen(entry->name) + 1);
    }
    entry->data = tas_arena_copy(arena, entry->data, tas_entry_size(entry));
    entry->name = clone->name;
    entry->layout = clone->layout;
    return entry->name && entry->data ? TAS_OK : tas_memory_failure(arena->memory);
}

static tas_status take_entries(taker *taking, tas_block *block, tas_saved_block *saved) {
    tas_state *state = taking->state;
    tas_snapshot *snapshot = taking->snapshot;
    TAS_TRY(tas_io_save(state, block, &taking->image, &snapshot->memory));
    tas_image_reader reader =
        tas_image_open(&state->entry_names, taking->image.bytes, taking->image.size);
    size_t count = 0;
    for (tas_entry entry; tas_image_next(&reader, &entry);) {
        TAS_TRY(adopt_entry(taking, reader.term, &entry));
        state->entries[count++] = entry;
    }
    saved->entries = (tas_entries){
        tas_arena_copy(&snapshot->arena, state->entries, count * sizeof(tas_entry)), count, NULL};
    return saved->entries.items ? TAS_OK : tas_memory_failure(&snapshot->memory);
}

static tas_status take_block(taker *taking, tas_block *block, tas_saved_block *saved) {
    tas_snapshot *snapshot = taking->snapshot;
    saved->name = tas_arena_copy(&snapshot->arena, block->desc.name, strlen(block->desc.name) + 1);
    if (!saved->name) {
        return tas_memory_failure(&snapshot->memory);
    }
    saved->plain = tas_block_is_plain(block) && !tas_block_is_raw(block);
    saved->local = block->desc.local;
    saved->heap = block->desc.heap != NULL;
    saved->unhashed = block->unhashed;
    saved->own_hash = block->desc.hash != NULL;
    if (tas_block_is_callback(block)) {
        TAS_TRY(take_entries(taking, block, saved));
    } else {
        TAS_TRY((saved->plain ? take_plain : take_raw)(snapshot, block, saved));
    }
    TAS_TRY(tas_snapshot_index_block(snapshot, saved));
    return block->desc.hash ? tas_block_own_hash(taking->state, block, &saved->digest)
                            : tas_digest_entries(saved->entries, &snapshot->memory, &saved->digest);
}

static tas_status take_blocks(taker *taking) {
    tas_state *state = taking->state;
    for (size_t i = 0; i < state->block_count; i++) {
        tas_block *block = &state->blocks[tas_block_by_rank(&state->index, i)];
        TAS_TRY(tas_in_block(block, take_block(taking, block, &taking->snapshot->blocks[i])));
    }
    return tas_snapshot_seal(taking->snapshot);
}

tas_status tas_snapshot_take(tas_state *state, tas_snapshot **out) {
    TAS_NEED(out);
    *out = NULL;
    TAS_NEED(state);
    TAS_TRY(tas_state_check_usable(state));
    tas_snapshot *snapshot = NULL;
    TAS_TRY(tas_snapshot_create(tas_state_allocator(state), state->game, state->version,
                                state->block_count, &snapshot));
    snapshot->source = tas_identity_share(state->identity);
    taker taking = {.state = state, .snapshot = snapshot};
    tas_status status = take_blocks(&taking);
    tas_buffer_release(&taking.image, &snapshot->memory);
    tas_free(&snapshot->memory, taking.clones, taking.clone_count * sizeof *taking.clones);
    if (status != TAS_OK) {
        tas_snapshot_destroy(snapshot);
        return status;
    }
    *out = snapshot;
    return TAS_OK;
}
