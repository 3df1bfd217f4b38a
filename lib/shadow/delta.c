#include "shadow/delta.h"

#include "base/bits.h"
#include "base/error.h"
#include "shadow/dirty_lines.h"

enum {
    LEAST_GROWTH = 2048
};

typedef struct taker {
    tas_buffer *out;
    tas_memory *memory;
    size_t begin;
    size_t most;
    bool accept;
} taker;

static inline tas_status make_room(const taker *taking, size_t lines) {
    tas_buffer *out = taking->out;
    size_t more =
        sizeof(tas_delta_head) + lines * (TAS_RECORD_HEAD + TAS_LINE_SIZE) + TAS_KERNEL_SLACK;
    if (out->size - taking->begin > taking->most) {
        return TAS_ERROR_LIMIT;
    }
    if (more <= out->capacity - out->size) {
        return TAS_OK;
    }
    size_t roomy = tas_max(more, tas_min(tas_max(out->size / 2, LEAST_GROWTH), taking->most / 8));
    return tas_buffer_reserve(out, taking->memory, roomy);
}

/* Even if it fails, it leaves a whole part for the lines that it has taken. */
static tas_status take_part(const taker *taking, tas_shadow *shadow, size_t index) {
    tas_buffer *out = taking->out;
    tas_region *region = &shadow->regions[index];
    tas_delta_head head = {.region = (uint32_t)index};
    size_t head_at = out->size;
    TAS_TRY(make_room(taking, 0));
    out->size += sizeof head;

    tas_status status = TAS_OK;
    tas_dirty_lines walk;
    tas_dirty_lines_start(&walk, shadow->kernels, region, taking->accept);
    while (status == TAS_OK && tas_dirty_lines_next(&walk)) {
        uint32_t lines = tas_count_bits(walk.batch.dirty);
        status = make_room(taking, lines);
        if (status == TAS_OK) {
            uint8_t *end = walk.kernels->take(&walk.batch, taking->accept, out->bytes + out->size);
            out->size = (size_t)(end - out->bytes);
            head.line_count += lines;
        }
    }
    if (status == TAS_OK) {
        head.growth = region->live_size - region->size;
        region->size += taking->accept ? head.growth : 0;
    } else {
        tas_region_suspect(region, 0, SIZE_MAX);
    }
    head.records_size = out->size - head_at - sizeof head;
    memcpy(out->bytes + head_at, &head, sizeof head);
    out->size = head.line_count > 0 || head.growth != 0 ? out->size : head_at;
    return status;
}

tas_status tas_delta_take(tas_shadow *shadow, bool accept, size_t most, tas_buffer *out,
                          tas_memory *memory) {
    const taker taking = {out, memory, out->size, most, accept};
    tas_status status = TAS_OK;
    for (size_t i = 0; status == TAS_OK && i < shadow->region_count; i++) {
        status = take_part(&taking, shadow, i);
    }
    if (status != TAS_OK) {
        if (accept) {
            tas_delta_apply(tas_delta_in(out, taking.begin, out->size), shadow, true);
        }
        out->size = taking.begin;
    }
    return status;
}

void tas_delta_apply(tas_delta delta, tas_shadow *shadow, bool undo) {
    for (tas_delta_part part; tas_delta_next_part(&delta, &part);) {
        tas_region *region = &shadow->regions[part.head.region];
        shadow->kernels->apply(part.records, part.records + part.head.records_size, undo,
                               (tas_window){region->bytes, region->marks, 0});
        region->stale |= TAS_STALE_ALL;
        size_t growth = part.head.growth;
        tas_region_set_size(region, undo ? region->size - growth : region->size + growth);
    }
}
