#include "shadow/shadow.h"

#include "base/bits.h"
#include "base/error.h"
#include "shadow/dirty_lines.h"

static size_t allocation_size(size_t capacity) {
    size_t marks = tas_round_up(tas_divide_up(capacity, TAS_LEAF_SIZE), sizeof(uint64_t));
    return capacity ? TAS_LINE_SIZE + capacity + marks : 0;
}

static tas_status set_capacity(tas_region *region, tas_memory *memory, size_t capacity) {
    size_t old_padding = region->bytes ? (size_t)(region->bytes - region->allocation) : 0;
    size_t size = allocation_size(capacity);
    uint8_t *moved =
        tas_resize(memory, region->allocation, allocation_size(region->capacity), size);
    if (!moved) {
        return tas_memory_failure(memory);
    }
    region->allocation = moved;
    region->bytes = moved + (TAS_LINE_SIZE - (uintptr_t)moved % TAS_LINE_SIZE) % TAS_LINE_SIZE;
    if (region->bytes != moved + old_padding) {
        memmove(region->bytes, moved + old_padding, region->size);
    }
    memset(region->bytes + region->size, 0, capacity - region->size);
    region->capacity = capacity;
    region->marks = region->bytes + capacity;
    memset(region->marks, TAS_STALE_ALL, size - capacity - TAS_LINE_SIZE);
    region->stale = TAS_STALE_ALL;
    return TAS_OK;
}

static size_t fitting_capacity(const tas_region *region) {
    if (region->live_size <= region->capacity) {
        return region->capacity;
    }
    size_t roomy = region->capacity + region->capacity / 8;
    return tas_round_up(tas_max(region->live_size, roomy), TAS_LINE_SIZE);
}

tas_status tas_shadow_fit(tas_shadow *shadow) {
    for (size_t i = 0; i < shadow->region_count; i++) {
        tas_region *region = &shadow->regions[i];
        size_t capacity = fitting_capacity(region);
        if (capacity / TAS_LINE_SIZE >= UINT32_MAX) {
            return TAS_ERROR(TAS_ERROR_LIMIT, "a block of %zu bytes is past the limit of 256 GiB",
                             region->live_size);
        }
        if (capacity > region->capacity) {
            TAS_TRY(set_capacity(region, shadow->memory, capacity));
        }
    }
    return TAS_OK;
}

size_t tas_shadow_shortfall(const tas_shadow *shadow) {
    size_t size = 0;
    for (size_t i = 0; i < shadow->region_count; i++) {
        const tas_region *region = &shadow->regions[i];
        size += allocation_size(fitting_capacity(region)) - allocation_size(region->capacity);
    }
    return size;
}

void tas_shadow_trim(tas_shadow *shadow, size_t most) {
    for (size_t i = 0; i < shadow->region_count; i++) {
        tas_region *region = &shadow->regions[i];
        size_t needed = tas_round_up(tas_max(most, region->size) + 1, TAS_LEAF_SIZE);
        if (region->resizes && region->capacity > needed + needed / 2) {
            (void)set_capacity(region, shadow->memory, needed); /* a refusal leaves it roomy */
        }
    }
}

tas_status tas_shadow_init(tas_shadow *shadow, tas_memory *memory, size_t region_count) {
    *shadow = (tas_shadow){.memory = memory, .kernels = tas_kernels_fastest()};
    if (region_count == 0) {
        return TAS_OK;
    }
    shadow->regions = tas_allocate(memory, region_count * sizeof(tas_region));
    if (!shadow->regions) {
        return tas_memory_failure(memory);
    }
    shadow->region_count = region_count;
    for (size_t i = 0; i < region_count; i++) {
        shadow->regions[i] = (tas_region){.stale = TAS_STALE_ALL};
    }
    return TAS_OK;
}

void tas_shadow_release(tas_shadow *shadow) {
    for (size_t i = 0; i < shadow->region_count; i++) {
        tas_free(shadow->memory, shadow->regions[i].allocation,
                 allocation_size(shadow->regions[i].capacity));
    }
    tas_free(shadow->memory, shadow->regions, shadow->region_count * sizeof(tas_region));
    *shadow = (tas_shadow){0};
}

size_t tas_shadow_size(const tas_shadow *shadow) {
    size_t size = 0;
    for (size_t i = 0; i < shadow->region_count; i++) {
        size += shadow->regions[i].size;
    }
    return size;
}

size_t tas_shadow_resizable_size(const tas_shadow *shadow) {
    size_t size = 0;
    for (size_t i = 0; i < shadow->region_count; i++) {
        size += shadow->regions[i].resizes ? shadow->regions[i].size : 0;
    }
    return size;
}

void tas_shadow_compare(tas_shadow *shadow, size_t index, bool accept) {
    tas_region *region = &shadow->regions[index];
    tas_dirty_lines walk;
    tas_dirty_lines_start(&walk, shadow->kernels, region, accept);
    while (tas_dirty_lines_next(&walk)) {
        for (uint64_t dirty = accept ? walk.batch.dirty : 0; dirty; dirty &= dirty - 1) {
            size_t at = (size_t)tas_lowest_bit(dirty) * TAS_LINE_SIZE;
            memcpy(walk.batch.shadow + at, walk.batch.live + at, TAS_LINE_SIZE);
        }
    }
    region->size = accept ? region->live_size : region->size;
}

void tas_shadow_copy_out(tas_shadow *shadow, size_t region, uint8_t *live) {
    tas_region *from = &shadow->regions[region];
    tas_region_mark_resize(from, from->size, from->live_size, TAS_STALE_LIVE);
    for (size_t begin = 0, end = 0; tas_region_next_suspect(from, from->size, &begin, &end);) {
        memcpy(live + begin, from->bytes + begin, end - begin);
    }
}
