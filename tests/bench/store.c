#include "store.h"

#include "failure.h"

#include <stdlib.h>

store store_make(size_t frames, size_t max_record) {
    return (store){
        .records = bench_allocate(frames, sizeof(store_record)),
        .frames = frames,
        .max_record = max_record,
    };
}

void store_release(store *kept) {
    free(kept->bytes);
    free(kept->records);
}

uint8_t *store_place(store *kept, size_t frame) {
    size_t offset = frame ? kept->records[frame - 1].offset + kept->records[frame - 1].size : 0;
    size_t needed = offset + kept->max_record;
    if (needed > kept->capacity) {
        kept->capacity = needed + needed / 4;
        kept->bytes = bench_resize(kept->bytes, kept->capacity);
    }
    kept->records[frame].offset = offset;
    return kept->bytes + offset;
}

footprint store_footprint(const store *kept, size_t buffers) {
    double total = 0;
    for (size_t frame = 0; frame < kept->frames; frame++) {
        total += (double)(kept->records[frame].size + sizeof(uint32_t));
    }
    return (footprint){total / (double)kept->frames, total + (double)buffers};
}
