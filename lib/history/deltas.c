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

static void *place(uint8_t **room, size_t size) {
    void *placed = *room;
    *room += in_words(size);
    return placed;
}

/* Points the delta at its arrays, which lie one after another from `room`. Returns their end. */
static uint8_t *lay_out(tas_delta *delta, uint8_t *room) {
    tas_changes *changes = &delta->changes;
    changes->regions = place(&room, changes->region_count * sizeof *changes->regions);
    changes->lines.indices = place(&room, changes->lines.count * sizeof(uint32_t));
    changes->lines.masks = place(&room, changes->lines.count * sizeof(uint64_t));
    delta->differences = place(&room, changes->byte_count);
    return room;
}

tas_status tas_delta_write(const tas_delta *delta, tas_buffer *stream, tas_memory *memory) {
    const tas_changes *changes = &delta->changes;
    uint64_t counts[] = {changes->region_count, changes->lines.count, changes->byte_count};
    TAS_TRY(tas_buffer_append(stream, memory, counts, sizeof counts));
    return tas_buffer_append(stream, memory, changes->regions,
                             tas_delta_size(changes) - in_words(sizeof *delta));
}

uint8_t *tas_delta_read(uint8_t *stream, tas_delta *out) {
    uint64_t counts[3];
    memcpy(counts, stream, sizeof counts);
    out->changes.region_count = (size_t)counts[0];
    out->changes.lines.count = (size_t)counts[1];
    out->changes.byte_count = (size_t)counts[2];
    return lay_out(out, stream + sizeof counts);
}

void tas_deltas_push(tas_deltas *deltas, tas_shadow *shadow) {
    const tas_changes *found = &shadow->changes;
    size_t size = tas_delta_size(found);
    uint8_t *room = (uint8_t *)deltas->top->words + deltas->top->used;
    tas_delta *delta = place(&room, sizeof *delta);
    delta->changes = *found;
    uint8_t *end = lay_out(delta, room);
    const tas_changes *kept = &delta->changes;
    if (found->region_count > 0) {
        memcpy(kept->regions, found->regions, found->region_count * sizeof *found->regions);
    }
    if (found->lines.count > 0) {
        /* Padding is compressed along with the rest, so it gets a value. */
        memset(kept->lines.masks - 1, 0, sizeof(uint64_t));
        memset(end - sizeof(uint64_t), 0, sizeof(uint64_t));
        memcpy(kept->lines.indices, found->lines.indices, found->lines.count * sizeof(uint32_t));
        memcpy(kept->lines.masks, found->lines.masks, found->lines.count * sizeof(uint64_t));
    }
    tas_shadow_take_differences(shadow, delta->differences);

    deltas->top->used += size;
    deltas->items[deltas->count++] = delta;
    deltas->size += size;
    deltas->byte_count += kept->byte_count;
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
