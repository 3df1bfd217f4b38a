/* A state's life and its owner. */
#include "state/state.h"

#include "state/tracking.h"

#include <string.h>

tas_status tas_state_create(const tas_state_desc *desc, tas_state **out) {
    static const tas_state_desc defaults = {0};
    TAS_NEED(out);
    *out = NULL;
    desc = desc ? desc : &defaults;
    TAS_TRY(tas_check_reserved("tas_state_desc", desc->reserved, TAS_COUNT(desc->reserved)));
    TAS_TRY(tas_check_allocator(desc->allocator));
    const char *game = desc->game ? desc->game : "";
    if (*game) {
        TAS_TRY(tas_check_name("the game", game));
    }
    tas_memory memory = tas_memory_make(desc->allocator);
    size_t name_size = strlen(game) + 1;
    tas_state *state = tas_allocate_zeroed(&memory, sizeof *state + name_size);
    if (!state) {
        return tas_memory_failure(&memory);
    }
    state->memory = memory;
    state->working = tas_memory_make(desc->allocator);
    state->game = memcpy(state + 1, game, name_size);
    state->version = desc->version;
    state->index = tas_block_index_make();
    state->entry_names.arena.memory = &state->memory;
    tas_status status = tas_identity_create(desc->allocator, &state->identity);
    if (status != TAS_OK) {
        tas_state_destroy(state);
        return status;
    }
    *out = state;
    return TAS_OK;
}

void tas_state_destroy(tas_state *state) {
    if (!state) {
        return;
    }
    tas_state_release_working_set(state);
    tas_tracking_release(state);
    tas_identity_release(state->identity);
    for (size_t i = 0; i < state->block_count; i++) {
        tas_arena_release(&state->blocks[i].arena);
    }
    tas_entry_names_release(&state->entry_names);
    tas_memory *memory = &state->memory;
    tas_free(memory, state->blocks, state->block_capacity * sizeof *state->blocks);
    tas_block_index_release(&state->index, memory);
    tas_free(memory, state->entries, state->entry_capacity * sizeof *state->entries);
    tas_free(memory, (void *)state->sorted_entries,
             state->sorted_capacity * sizeof(const tas_entry *));
    tas_free(memory, state->taken, state->taken_capacity * sizeof *state->taken);
    tas_free(memory, state, sizeof *state + strlen(state->game) + 1);
}

tas_status tas_state_check_idle(const tas_state *state) {
    if (state->calling) {
        return TAS_ERROR(TAS_ERROR_ARGUMENT, "a callback of block \"%s\" called into its own state",
                         state->calling->desc.name);
    }
    return TAS_OK;
}

tas_status tas_state_check_usable(const tas_state *state) {
    TAS_TRY(tas_state_check_idle(state));
    if (state->lost) {
        return TAS_ERROR(TAS_ERROR_LOST,
                         "the state is lost, since a failed load could not be undone; restore it");
    }
    return TAS_OK;
}

tas_status tas_state_attach(tas_state *state, tas_owner owner) {
    static const char *const names[] = {
        [TAS_OWNER_HISTORY] = "history",
        [TAS_OWNER_TIMELINE] = "timeline",
        [TAS_OWNER_MATCH] = "match",
    };
    TAS_TRY(tas_state_check_usable(state));
    if (state->owner != TAS_OWNER_NONE) {
        return TAS_ERROR(TAS_ERROR_BUSY, "the state already serves a %s", names[state->owner]);
    }
    tas_state_release_working_set(state);
    state->owner = owner;
    return TAS_OK;
}

void tas_state_detach(tas_state *state) {
    tas_state_release_working_set(state);
    state->owner = TAS_OWNER_NONE;
    state->working.limit = SIZE_MAX;
}

const tas_allocator *tas_state_allocator(const tas_state *state) {
    return &state->memory.allocator;
}

const char *tas_state_game(const tas_state *state, uint32_t *version) {
    if (version) {
        *version = state->version;
    }
    return state->game;
}
