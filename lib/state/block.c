/* Registering a block. */
#include "state/block.h"

#include "state/hash.h"
#include "state/heap.h"
#include "state/state.h"
#include "state/tracking.h"

#include <string.h>

static tas_status refuse(const char *reason) {
    return TAS_ERROR(TAS_ERROR_ARGUMENT, "%s", reason);
}

static tas_status check_callback_desc(const tas_block_desc *desc) {
    if (desc->data || desc->size > 0) {
        return refuse("it has both io and data; a block is either a callback or plain");
    }
    if (desc->fields || desc->field_count > 0 || desc->struct_size > 0) {
        return refuse("a callback block takes its field tables through tas_io_structs");
    }
    if (desc->check) {
        return refuse("check is for plain blocks; a callback block takes check_io");
    }
    if (desc->local) {
        return refuse("local is for plain blocks; a callback block saves no addresses");
    }
    return TAS_OK;
}

static tas_status check_plain_desc(const tas_block_desc *desc) {
    if (!desc->data) {
        return refuse("it has neither data nor io");
    }
    if (desc->size == 0) {
        return refuse("its size is zero");
    }
    if (desc->size > SIZE_MAX / 2) {
        return TAS_ERROR(TAS_ERROR_LIMIT, "its size, %zu, is too large", desc->size);
    }
    if (desc->check_io) {
        return refuse("check_io is for callback blocks; a plain block takes check");
    }
    if (!desc->fields && (desc->field_count > 0 || desc->struct_size > 0)) {
        return refuse("it has a field_count or a struct_size, but no fields");
    }
    if (desc->struct_size > 0 && desc->size % desc->struct_size != 0) {
        return TAS_ERROR(TAS_ERROR_ARGUMENT,
                         "its size, %zu, is no multiple of its struct_size, %zu", desc->size,
                         desc->struct_size);
    }
    return TAS_OK;
}

static tas_status check_heap_desc(const tas_block_desc *desc) {
    if (desc->io || desc->data || desc->size > 0) {
        return refuse("it has a heap, and also data or io; a block is of one kind");
    }
    if (desc->fields || desc->field_count > 0 || desc->struct_size > 0) {
        return refuse("a heap has no field table");
    }
    return TAS_OK;
}

static tas_status check_desc(const tas_block_desc *desc) {
    TAS_TRY(tas_check_reserved("tas_block_desc", desc->reserved, TAS_COUNT(desc->reserved)));
    TAS_TRY(tas_tracking_check_desc(desc));
    if ((desc->heap || desc->local) && (desc->check || desc->check_io)) {
        return refuse("a heap or a local block never comes from outside, so it takes no check");
    }
    if (desc->heap) {
        return check_heap_desc(desc);
    }
    return desc->io ? check_callback_desc(desc) : check_plain_desc(desc);
}

static tas_status check_others(const tas_state *state, const tas_block_desc *desc) {
    if (tas_block_named(&state->index, desc->name) != TAS_NO_BLOCK) {
        return refuse("the state already has a block of this name");
    }
    size_t other = tas_block_overlapping(&state->index, desc->data, desc->size);
    if (other != TAS_NO_BLOCK) {
        return TAS_ERROR(TAS_ERROR_ARGUMENT, "its memory overlaps that of block \"%s\"",
                         state->blocks[other].desc.name);
    }
    return TAS_OK;
}

static tas_status describe_plain(tas_block *block, const tas_block_desc *desc) {
    block->layout = tas_layout_scalar(TAS_BYTES);
    if (desc->fields) {
        size_t struct_size = desc->struct_size > 0 ? desc->struct_size : desc->size;
        TAS_TRY(tas_layout_compile(&block->arena, desc->fields, desc->field_count, struct_size,
                                   &block->layout));
    }
    block->count = desc->size / block->layout->size;
    block->kept =
        tas_arena_allocate(&block->arena, block->count * tas_layout_kept_size(block->layout));
    if (!block->kept) {
        return tas_memory_failure(block->arena.memory);
    }
    return tas_block_map_leaves(block);
}

/* Kept fields count too, since they would differ in a comparison of bytes. */
static bool hashes_or_keeps_fields(const tas_layout *layout) {
    for (size_t i = 0; i < layout->member_count; i++) {
        if (layout->members[i].flags != TAS_UNHASHED) {
            return true;
        }
    }
    return tas_layout_kept_size(layout) > 0;
}

static tas_status hash_nothing(void *user, uint64_t *out) {
    (void)user;
    *out = 0;
    return TAS_OK;
}

static tas_status build(tas_state *state, tas_block *block, const tas_block_desc *desc) {
    block->desc.fields = NULL;
    block->desc.name = tas_arena_copy(&block->arena, desc->name, strlen(desc->name) + 1);
    if (!block->desc.name) {
        return tas_memory_failure(&state->memory);
    }
    if (tas_block_is_plain(block)) {
        TAS_TRY(describe_plain(block, desc));
    }
    if (!block->desc.local) {
        return tas_block_remember_defaults(state, block);
    }
    if (!desc->hash && (desc->heap || !hashes_or_keeps_fields(block->layout))) {
        block->unhashed = true;
        block->desc.hash = hash_nothing;
    }
    return TAS_OK;
}

static tas_status add(tas_state *state, const tas_block_desc *desc) {
    if (state->owner != TAS_OWNER_NONE) {
        return TAS_ERROR(TAS_ERROR_BUSY,
                         "blocks must be added before a history, timeline or match is attached");
    }
    TAS_TRY(check_desc(desc));
    tas_block_desc own = *desc;
    if (desc->heap) {
        own.data = desc->heap->bytes;
        own.size = desc->heap->capacity;
        own.local = true;
    }
    TAS_TRY(check_others(state, &own));
    size_t count = state->block_count;
    TAS_TRY(TAS_GROW(&state->memory, state->blocks, state->block_capacity, count + 1));
    TAS_TRY(tas_block_index_make_room(&state->index, &state->memory));

    tas_block *block = &state->blocks[count];
    *block = (tas_block){.desc = own, .arena.memory = &state->memory, .first_term = TAS_NO_TERM};
    tas_status status = build(state, block, desc);
    if (status != TAS_OK) {
        tas_arena_release(&block->arena);
        return status;
    }
    tas_state_release_working_set(state);
    tas_block_index_add(&state->index, &block->desc);
    state->block_count++;
    tas_tracking_start(state, count);
    return TAS_OK;
}

tas_status tas_state_add(tas_state *state, const tas_block_desc *desc) {
    TAS_NEED(state);
    TAS_NEED(desc);
    TAS_TRY(tas_state_check_usable(state));
    TAS_TRY(tas_check_name("a block", desc->name));
    tas_status status = add(state, desc);
    return status == TAS_OK ? TAS_OK : TAS_ERROR_IN(status, "block \"%s\"", desc->name);
}
