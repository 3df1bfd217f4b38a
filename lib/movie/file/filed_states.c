#include "movie/file/filed_states.h"

#include "base/error.h"

#include <string.h>

tas_status tas_filed_states_add(tas_filed_states *states, tas_frame frame, const void *bytes,
                                size_t size) {
    TAS_TRY(TAS_GROW(states->memory, states->items, states->capacity, states->count + 1));
    uint8_t *copy = tas_allocate(states->memory, size);
    if (!copy) {
        return tas_memory_failure(states->memory);
    }
    memcpy(copy, bytes, size);
    states->items[states->count++] = (tas_filed_state){frame, copy, size};
    return TAS_OK;
}

size_t tas_filed_states_up_to(const tas_filed_states *states, tas_frame frame) {
    size_t low = 0;
    for (size_t high = states->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (states->items[middle].frame <= frame) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

void tas_filed_states_remove(tas_filed_states *states, size_t first, size_t end) {
    if (first == end) {
        return;
    }
    for (size_t i = first; i < end; i++) {
        tas_free(states->memory, states->items[i].bytes, states->items[i].size);
    }
    memmove(states->items + first, states->items + end,
            (states->count - end) * sizeof *states->items);
    states->count -= end - first;
}

void tas_filed_states_release(tas_filed_states *states) {
    tas_filed_states_remove(states, 0, states->count);
    tas_free(states->memory, states->items, states->capacity * sizeof *states->items);
    *states = (tas_filed_states){.memory = states->memory};
}
