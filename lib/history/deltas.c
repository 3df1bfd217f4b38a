#include "history/deltas.h"

#include "base/bits.h"
#include "base/error.h"

#include <string.h>

typedef struct tas_delta_chunk {
    struct tas_delta_chunk *below;
    size_t capacity;
    size_t used;
    uint64_t words[];
} chunk;

static size_t in_words(size_t size) {
    return tas_round_up(size, sizeof(uint64_t));
}

size_t tas_delta_size(const tas_changes *changes) {
    return in_words(sizeof(tas_delta)) + changes->lines.count * sizeof(uint64_t) +
           in_words(changes->region_count * sizeof(tas_region_change)) +
           in_words(changes->lines.count * sizeof(uint32_t)) + in_words(changes->byte_count);
}

static void pop_chunk(tas_deltas *deltas, tas_memory *memory) {
    chunk *top = deltas->top;
    deltas->top = top->below;
    tas_free(memory, top, sizeof *top + top->capacity + TAS_KERNEL_SLACK);
}

tas_status tas_deltas_reserve(tas_deltas *deltas, tas_memory *memory, size_t size,
                              size_t chunk_size) {
    TAS_TRY(TAS_GROW(memory, deltas->items, deltas->capacity, deltas->count + 1));
    if (deltas->top && size <= deltas->top->capacity - deltas->top->used) {
        return TAS_OK;
    }
    size_t capacity = size > chunk_size / 2 ? size : chunk_size;
    chunk *added = tas_allocate(memory, sizeof *added + capacity + TAS_KERNEL_SLACK);
    if (!added) {
        return tas_memory_failure(memory);
    }
    added->below = deltas->top;
    added->capacity = capacity;
    added->used = 0;
    deltas->top = added;
    return TAS_OK;
}

static void *place(chunk *top, size_t size) {
    void *placed = (uint8_t *)top->words + top->used;
    top->used += in_words(size);
    return placed;
}

static void *place_copy(chunk *top, const void *bytes, size_t size) {
    void *placed = place(top, size);
    return size ? memcpy(placed, bytes, size) : placed;
}

void tas_deltas_push(tas_deltas *deltas, tas_shadow *shadow) {
    chunk *top = deltas->top;
    tas_delta *delta = place(top, sizeof *delta);
    tas_changes kept = shadow->changes;
    kept.regions = place_copy(top, kept.regions, kept.region_count * sizeof *kept.regions);
    kept.lines.masks = place_copy(top, kept.lines.masks, kept.lines.count * sizeof(uint64_t));
    kept.lines.indices = place_copy(top, kept.lines.indices, kept.lines.count * sizeof(uint32_t));
    uint8_t *differences = place(top, kept.byte_count);
    tas_shadow_take_differences(shadow, differences);

    *delta = (tas_delta){kept, differences};
    deltas->items[deltas->count++] = delta;
    deltas->size += tas_delta_size(&kept);
    deltas->byte_count += kept.byte_count;
}

void tas_deltas_truncate(tas_deltas *deltas, tas_memory *memory, size_t count) {
    while (deltas->count > count) {
        const tas_changes *changes = &deltas->items[--deltas->count]->changes;
        while (deltas->top->used == 0) {
            pop_chunk(deltas, memory);
        }
        deltas->top->used -= tas_delta_size(changes);
        deltas->size -= tas_delta_size(changes);
        deltas->byte_count -= changes->byte_count;
    }
}

void tas_deltas_release(tas_deltas *deltas, tas_memory *memory) {
    while (deltas->top) {
        pop_chunk(deltas, memory);
    }
    tas_free(memory, deltas->items, deltas->capacity * sizeof(tas_delta *));
    *deltas = (tas_deltas){0};
}
