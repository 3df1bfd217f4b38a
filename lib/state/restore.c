/* Overwriting the live state, wholly or not at all. Only callback blocks can fail to load, so they
 * go first, and are undone from copies. */
#include "base/bits.h"
#include "state/callback/image.h"
#include "state/callback/io.h"
#include "state/snapshot/snapshot.h"
#include "state/state.h"
#include "state/tracking.h"

#include <string.h>

/* What one block is to be set from. Where there are no plans, that is the shadow. */
typedef struct plan {
    tas_entries entries;
    uint32_t version;
    const uint8_t *packed; /* a plain block's fields, under its present schema */
    const uint8_t *native; /* or all of its bytes, in place of those; or a heap's */
    size_t native_size;
} plan;

static tas_status save_undo_copy(tas_state *state, size_t index) {
    tas_status status = tas_state_save_image(state, index);
    if (status == TAS_ERROR_BUDGET) {
        tas_block *block = &state->blocks[index];
        block->image.size = 0;
        status = tas_io_save(state, block, &block->spare, &state->memory);
    }
    return status;
}

static tas_status load_image(tas_state *state, tas_block *block, const uint8_t *bytes,
                             size_t size) {
    tas_entries entries =
        tas_image_list(tas_image_open(&state->entry_names, bytes, size), state->entries);
    return tas_io_load(state, block, block->desc.io, entries, state->version);
}

static tas_status load_block(tas_state *state, size_t index, const plan *plans) {
    tas_block *block = &state->blocks[index];
    if (plans) {
        return tas_io_load(state, block, block->desc.io, plans[index].entries,
                           plans[index].version);
    }
    const tas_region *region = &state->shadow.regions[index];
    return load_image(state, block, region->bytes, region->size);
}

static void run_restored_hooks(tas_state *state) {
    for (size_t i = 0; i < state->block_count; i++) {
        const tas_block *block = &state->blocks[i];
        if (block->desc.restored) {
            unsigned begun = tas_callback_begin(state, block);
            block->desc.restored(block->desc.user);
            tas_callback_end(state, begun, TAS_OK);
        }
    }
}

/* Reloads the blocks up to the one that failed with `status`. */
static tas_status undo(tas_state *state, size_t failed, tas_status status) {
    if (state->lost) {
        return TAS_ERROR_IN(TAS_ERROR_LOST, "the state is still lost");
    }
    char cause[TAS_MESSAGE_SIZE];
    memcpy(cause, tas_last_error(), strlen(tas_last_error()) + 1);
    for (size_t i = 0; i <= failed; i++) {
        tas_block *block = &state->blocks[i];
        const tas_buffer *copy = block->spare.size > 0 ? &block->spare : &block->image;
        if (tas_block_is_callback(block) &&
            tas_in_block(block, load_image(state, block, copy->bytes, copy->size)) != TAS_OK) {
            state->lost = true;
            return TAS_ERROR(TAS_ERROR_LOST, "the state is lost: %s; and then, undoing that: %s",
                             cause, tas_last_error());
        }
    }
    /* The values are as they were, but what was derived from them may point at freed memory. */
    run_restored_hooks(state);
    return TAS_ERROR(status, "%s", cause);
}

static tas_status load_callback_blocks(tas_state *state, const plan *plans) {
    for (size_t i = 0; i < state->block_count && !state->lost; i++) {
        if (tas_block_is_callback(&state->blocks[i])) {
            TAS_TRY(tas_in_block(&state->blocks[i], save_undo_copy(state, i)));
        }
    }
    for (size_t i = 0; i < state->block_count; i++) {
        if (tas_block_is_callback(&state->blocks[i])) {
            tas_status status = tas_in_block(&state->blocks[i], load_block(state, i, plans));
            if (status != TAS_OK) {
                return undo(state, i, status);
            }
        }
    }
    return TAS_OK;
}

static bool has_kept_fields(const tas_block *block) {
    return block->layout && tas_layout_kept_size(block->layout) > 0;
}

/* Sets aside, or puts back, the kept fields of the elements from `first` up to `end`. */
static void move_kept(const tas_block *block, size_t first, size_t end, bool back) {
    uint8_t *live = (uint8_t *)block->desc.data + first * block->layout->size;
    uint8_t *kept = block->kept + first * tas_layout_kept_size(block->layout);
    if (back) {
        tas_layout_load_kept(block->layout, kept, end - first, live);
    } else {
        tas_layout_save_kept(block->layout, live, end - first, kept);
    }
}

/* The same, for the elements that a copy from the shadow writes to. */
static void move_suspect_kept(const tas_block *block, const tas_region *region, bool back) {
    size_t reached = 0;
    for (size_t begin = 0, end = 0; tas_region_next_suspect(region, region->size, &begin, &end);) {
        size_t first = tas_max(begin / block->layout->size, reached);
        reached = tas_divide_up(end, block->layout->size);
        move_kept(block, first, reached, back);
    }
}

static void write_from_shadow(tas_state *state, size_t index) {
    const tas_block *block = &state->blocks[index];
    tas_region *region = &state->shadow.regions[index];
    tas_tracking_collect(state, index);
    if (has_kept_fields(block)) {
        move_suspect_kept(block, region, false);
    }
    tas_shadow_copy_out(&state->shadow, index, block->desc.data);
    if (has_kept_fields(block)) {
        move_suspect_kept(block, region, true);
    } else if (region->tracked) {
        tas_region_clear_marks(region, TAS_STALE_LIVE);
    }
}

static void write_from_plan(tas_state *state, size_t index, const plan *from) {
    const tas_block *block = &state->blocks[index];
    if (state->has_shadow) {
        tas_region_suspect(&state->shadow.regions[index], 0, SIZE_MAX);
    }
    if (!from->native) {
        tas_layout_unpack(block->layout, from->packed, block->count, block->desc.data);
        return;
    }
    if (has_kept_fields(block)) {
        move_kept(block, 0, block->count, false);
    }
    memcpy(block->desc.data, from->native, block->desc.heap ? from->native_size : block->desc.size);
    if (has_kept_fields(block)) {
        move_kept(block, 0, block->count, true);
    }
}

static tas_status restore(tas_state *state, const plan *plans) {
    tas_status status = load_callback_blocks(state, plans);
    for (size_t i = 0; i < state->block_count; i++) {
        if (tas_block_is_callback(&state->blocks[i])) {
            tas_buffer_release(&state->blocks[i].spare, &state->memory);
        } else if (status == TAS_OK && plans) {
            write_from_plan(state, i, &plans[i]);
        } else if (status == TAS_OK) {
            write_from_shadow(state, i);
        }
    }
    if (status == TAS_OK) {
        state->lost = false;
        run_restored_hooks(state);
    }
    return status;
}

tas_status tas_state_restore_shadow(tas_state *state) {
    TAS_TRY(tas_state_check_idle(state));
    for (size_t i = 0; i < state->block_count; i++) {
        const tas_block *block = &state->blocks[i];
        if (!state->has_shadow ||
            (!tas_block_is_callback(block) && state->shadow.regions[i].size == 0)) {
            return tas_in_block(block, TAS_ERROR(TAS_ERROR_MISSING, "it has not been captured"));
        }
    }
    TAS_TRY(tas_tracking_check_hints(state));
    return restore(state, NULL);
}

static tas_status plan_defaults(const tas_state *state, const tas_block *block, tas_arena *arena,
                                plan *out) {
    *out = (plan){.entries = block->defaults, .version = state->version};
    if (!tas_block_is_plain(block)) {
        return TAS_OK;
    }
    uint8_t *native = tas_arena_allocate(arena, block->desc.size);
    out->native = native;
    return native ? tas_block_read_defaults(block, native) : tas_memory_failure(arena->memory);
}

/* Lays what was saved under another schema over the block's defaults. */
static tas_status plan_migrated(const tas_block *block, const tas_entry *saved, tas_arena *arena,
                                plan *out) {
    const tas_layout *layout = block->layout;
    if (layout->kind == TAS_BYTES && saved->layout->kind == TAS_BYTES) {
        return TAS_ERROR(TAS_ERROR_MISMATCH,
                         "it was saved with %zu bytes and now has %zu; only a block with a field "
                         "table can change",
                         saved->count, block->count);
    }
    uint8_t *packed = tas_arena_allocate(arena, block->count * layout->packed_size);
    uint8_t *defaults = packed ? tas_allocate(arena->memory, block->desc.size) : NULL;
    if (!defaults) {
        return tas_memory_failure(arena->memory);
    }
    tas_status status = tas_block_read_defaults(block, defaults);
    if (status == TAS_OK) {
        tas_layout_pack(layout, defaults, block->count, packed);
        status =
            tas_entry_migrate(saved, layout, block->count, TAS_FORM_PACKED, arena->memory, packed);
    }
    tas_free(arena->memory, defaults, block->desc.size);
    out->packed = packed;
    return status;
}

/* Shows the block's check what the block would hold, and plans to write just that. */
static tas_status plan_checked(tas_state *state, const tas_block *block, tas_arena *arena,
                               plan *out) {
    uint8_t *native = tas_arena_copy(arena, block->desc.data, block->desc.size);
    if (!native) {
        return tas_memory_failure(arena->memory);
    }
    tas_layout_unpack(block->layout, out->packed, block->count, native);
    out->native = native;
    unsigned begun = tas_callback_begin(state, block);
    return tas_callback_end(state, begun,
                            block->desc.check(block->desc.user, native, block->desc.size));
}

static tas_status plan_local(const tas_block *block, const tas_saved_block *saved, bool own,
                             plan *out) {
    if (!own || !saved) {
        return TAS_ERROR(TAS_ERROR_MISMATCH,
                         "it is a %s, which only a snapshot that this state took of it restores",
                         tas_local_kind(block->desc.heap != NULL));
    }
    *out = (plan){.native = saved->native, .native_size = saved->native_size};
    return TAS_OK;
}

static tas_status plan_block(tas_state *state, tas_block *block, const tas_snapshot *snapshot,
                             tas_arena *arena, plan *out) {
    const tas_saved_block *saved = tas_snapshot_find_block(snapshot, block->desc.name);
    bool own = snapshot->source == state->identity;
    if (block->desc.local) {
        return plan_local(block, saved, own, out);
    }
    if (!saved) {
        return plan_defaults(state, block, arena, out);
    }
    if (saved->local) {
        return TAS_ERROR(TAS_ERROR_MISMATCH, "it was saved as a %s", tas_local_kind(saved->heap));
    }
    if (saved->plain != tas_block_is_plain(block)) {
        return TAS_ERROR(TAS_ERROR_MISMATCH, "it was saved as a %s block",
                         saved->plain ? "plain" : "callback");
    }
    *out = (plan){.entries = saved->entries, .version = snapshot->version};
    if (!saved->plain) {
        return own || !block->desc.check_io
                   ? TAS_OK
                   : tas_io_load(state, block, block->desc.check_io, out->entries, out->version);
    }
    out->packed = saved->entries.items->data;
    if (!tas_entry_fits(saved->entries.items, block->layout, block->count)) {
        TAS_TRY(plan_migrated(block, saved->entries.items, arena, out));
    } else if (own) {
        out->native = saved->native;
        return TAS_OK;
    }
    return block->desc.check ? plan_checked(state, block, arena, out) : TAS_OK;
}

static tas_status plan_and_restore(tas_state *state, const tas_snapshot *snapshot,
                                   tas_arena *arena) {
    plan *plans = tas_arena_allocate(arena, state->block_count * sizeof *plans);
    if (!plans) {
        return tas_memory_failure(arena->memory);
    }
    for (size_t i = 0; i < state->block_count; i++) {
        tas_block *block = &state->blocks[i];
        TAS_TRY(tas_in_block(block, plan_block(state, block, snapshot, arena, &plans[i])));
    }
    return restore(state, plans);
}

tas_status tas_state_restore_snapshot(tas_state *state, const tas_snapshot *snapshot) {
    TAS_TRY(tas_state_check_idle(state));
    if (strcmp(snapshot->game, state->game) != 0) {
        return TAS_ERROR(TAS_ERROR_MISMATCH, "this state was saved by the game \"%s\", not \"%s\"",
                         snapshot->game, state->game);
    }
    tas_arena arena = {.memory = &state->memory};
    tas_status status = plan_and_restore(state, snapshot, &arena);
    tas_arena_release(&arena);
    return status;
}

tas_status tas_state_check_restorable(const tas_state *state) {
    if (state->owner == TAS_OWNER_TIMELINE || state->owner == TAS_OWNER_MATCH) {
        return TAS_ERROR(TAS_ERROR_BUSY, "under a %s, only the step function changes the state",
                         state->owner == TAS_OWNER_MATCH ? "match" : "timeline");
    }
    return TAS_OK;
}

tas_status tas_state_restore(tas_state *state, const tas_snapshot *snapshot) {
    TAS_NEED(state);
    TAS_NEED(snapshot);
    TAS_TRY(tas_state_check_restorable(state));
    return tas_state_restore_snapshot(state, snapshot);
}
