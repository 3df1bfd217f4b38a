#include "store.h"

#include "failure.h"

#include <stdlib.h>
#include <string.h>

enum {
    CACHE_LINE = 64
};

static size_t round_up(size_t size, size_t power_of_two) {
    return (size + power_of_two - 1) & ~(power_of_two - 1);
}

store store_make(size_t frames, size_t max_record, size_t alignment) {
    return (store){
        .records = bench_allocate(frames, sizeof(store_record)),
        .frames = frames,
        .max_record = round_up(max_record, CACHE_LINE),
        .alignment = alignment,
    };
}

void store_release(store *kept) {
    free(kept->allocation);
    free(kept->records);
}

void store_start(store *kept, size_t window) {
    kept->slots = window ? window + 1 : 0;
}

static void grow(store *kept, size_t needed) {
    size_t old_padding = kept->allocation ? (size_t)(kept->bytes - kept->allocation) : 0;
    size_t capacity = needed + needed / 4;
    kept->allocation = bench_resize(kept->allocation, capacity + CACHE_LINE);
    size_t padding = CACHE_LINE - (uintptr_t)kept->allocation % CACHE_LINE;
    kept->bytes = kept->allocation + padding;
    if (padding != old_padding) {
        memmove(kept->bytes, kept->allocation + old_padding, kept->capacity);
    }
    kept->capacity = capacity;
}

uint8_t *store_place(store *kept, size_t frame) {
    size_t offset = 0;
    if (kept->slots) {
        offset = frame % kept->slots * kept->max_record;
    } else if (frame > 0) {
        const store_record *previous = &kept->records[frame - 1];
        offset = round_up(previous->offset + previous->size, kept->alignment);
    }
    if (offset + kept->max_record > kept->capacity) {
        grow(kept, offset + kept->max_record);
    }
    kept->records[frame].offset = offset;
    return kept->bytes + offset;
}

double store_bytes_per_frame(const store *kept) {
    double total = 0;
    for (size_t frame = 0; frame < kept->frames; frame++) {
        total += (double)(kept->records[frame].size + sizeof(uint32_t));
    }
    return total / (double)kept->frames;
}
