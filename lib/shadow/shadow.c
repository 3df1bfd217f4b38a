#include "shadow/shadow.h"

#include "base/bits.h"
#include "base/error.h"

#include <string.h>

enum {
    LINES_PER_LEAF = TAS_LEAF_SIZE / TAS_LINE_SIZE,
    ACCEPTED = TAS_STALE_ALL & ~TAS_STALE_LIVE, /* the marks of a leaf just taken from live bytes */
    BATCH_LINES = 256 /* compared between checks that the list of changes has room */
};

static size_t allocation_size(size_t capacity) {
    size_t marks = tas_round_up(tas_divide_up(capacity, TAS_LEAF_SIZE), sizeof(uint64_t));
    return capacity ? TAS_LINE_SIZE + capacity + marks : 0;
}

/* A region never gives capacity back, so returning to an earlier state allocates nothing. */
static tas_status grow_region(tas_region *region, tas_memory *memory) {
    size_t roomy = region->capacity + region->capacity / 8;
    size_t capacity = tas_round_up(tas_max(region->live_size, roomy), TAS_LINE_SIZE);
    if (capacity / TAS_LINE_SIZE >= UINT32_MAX) {
        return TAS_ERROR(TAS_ERROR_LIMIT, "a block of %zu bytes is past the limit of 256 GiB",
                         region->live_size);
    }
    size_t old_padding = region->bytes ? (size_t)(region->bytes - region->allocation) : 0;
    size_t size = allocation_size(capacity);
    uint8_t *grown =
        tas_resize(memory, region->allocation, allocation_size(region->capacity), size);
    if (!grown) {
        return tas_memory_failure(memory);
    }
    region->allocation = grown;
    region->bytes = grown + (TAS_LINE_SIZE - (uintptr_t)grown % TAS_LINE_SIZE) % TAS_LINE_SIZE;
    if (region->bytes != grown + old_padding) {
        memmove(region->bytes, grown + old_padding, region->size);
    }
    memset(region->bytes + region->size, 0, capacity - region->size);
    region->capacity = capacity;
    region->marks = region->bytes + capacity;
    memset(region->marks, TAS_STALE_ALL, size - capacity - TAS_LINE_SIZE);
    region->stale = TAS_STALE_ALL;
    return TAS_OK;
}

tas_status tas_shadow_init(tas_shadow *shadow, tas_memory *memory, size_t region_count) {
    *shadow = (tas_shadow){.memory = memory, .kernels = tas_kernels_fastest()};
    if (region_count == 0) {
        return TAS_OK;
    }
    shadow->region_count = region_count;
    shadow->regions = tas_allocate_zeroed(memory, region_count * sizeof(tas_region));
    if (shadow->regions) {
        shadow->changes.regions = tas_allocate(memory, region_count * sizeof(tas_region_change));
    }
    if (!shadow->regions || !shadow->changes.regions) {
        tas_shadow_release(shadow);
        return tas_memory_failure(memory);
    }
    for (size_t i = 0; i < region_count; i++) {
        shadow->regions[i].stale = TAS_STALE_ALL;
    }
    return TAS_OK;
}

void tas_shadow_trim(tas_shadow *shadow) {
    tas_lines *lines = &shadow->changes.lines;
    tas_free(shadow->memory, lines->indices, shadow->index_capacity * sizeof(uint32_t));
    tas_free(shadow->memory, lines->masks, shadow->mask_capacity * sizeof(uint64_t));
    shadow->changes = (tas_changes){.regions = shadow->changes.regions};
    shadow->index_capacity = 0;
    shadow->mask_capacity = 0;
}

void tas_shadow_release(tas_shadow *shadow) {
    tas_memory *memory = shadow->memory;
    for (size_t i = 0; shadow->regions && i < shadow->region_count; i++) {
        tas_free(memory, shadow->regions[i].allocation,
                 allocation_size(shadow->regions[i].capacity));
    }
    tas_free(memory, shadow->regions, shadow->region_count * sizeof(tas_region));
    tas_free(memory, shadow->changes.regions, shadow->region_count * sizeof(tas_region_change));
    tas_shadow_trim(shadow);
    *shadow = (tas_shadow){0};
}

/* Kernels read whole lines. This makes one of the live bytes' ragged end, or of zeros past it. */
static void pad_live_line(const tas_region *region, size_t line, uint8_t padded[TAS_LINE_SIZE]) {
    size_t start = line * TAS_LINE_SIZE;
    memset(padded, 0, TAS_LINE_SIZE);
    if (start < region->live_size) {
        memcpy(padded, region->live + start, tas_min(region->live_size - start, TAS_LINE_SIZE));
    }
}

static tas_status compare(tas_shadow *shadow, const tas_region *region, const uint8_t *live,
                          size_t first, size_t count) {
    tas_lines *found = &shadow->changes.lines;
    TAS_TRY(TAS_GROW(shadow->memory, found->indices, shadow->index_capacity, found->count + count));
    TAS_TRY(TAS_GROW(shadow->memory, found->masks, shadow->mask_capacity, found->count + count));
    shadow->changes.byte_count += shadow->kernels->find_changes(
        live, region->bytes + first * TAS_LINE_SIZE, (uint32_t)first, count, found);
    return TAS_OK;
}

/* `begin` is the start of a line. */
static tas_status compare_range(tas_shadow *shadow, const tas_region *region, size_t begin,
                                size_t end) {
    size_t first = begin / TAS_LINE_SIZE;
    size_t whole = tas_max(tas_min(region->live_size, end) / TAS_LINE_SIZE, first);
    for (size_t line = first; line < whole; line += BATCH_LINES) {
        TAS_TRY(compare(shadow, region, region->live + line * TAS_LINE_SIZE, line,
                        tas_min(BATCH_LINES, whole - line)));
    }
    for (size_t line = whole; line < tas_divide_up(end, TAS_LINE_SIZE); line++) {
        uint8_t padded[TAS_LINE_SIZE];
        pad_live_line(region, line, padded);
        TAS_TRY(compare(shadow, region, padded, line, 1));
    }
    return TAS_OK;
}

/* Leaves that differ stay marked, since the look may not be accepted. */
static tas_status compare_suspects(tas_shadow *shadow, tas_region *region, size_t size) {
    const tas_lines *found = &shadow->changes.lines;
    uint8_t *marks = region->marks;
    tas_region_mark_resize(region, region->size, region->live_size, TAS_STALE_LIVE);
    for (size_t begin = 0, end = 0; tas_region_next_suspect(region, size, &begin, &end);) {
        size_t before = found->count;
        TAS_TRY(compare_range(shadow, region, begin, end));
        for (size_t at = begin; at < end; at += TAS_LEAF_SIZE) {
            marks[at / TAS_LEAF_SIZE] &= (uint8_t)~TAS_STALE_LIVE;
        }
        for (size_t i = before; i < found->count; i++) {
            marks[found->indices[i] / LINES_PER_LEAF] |= TAS_STALE_LIVE;
        }
    }
    return TAS_OK;
}

static tas_status compare_region(tas_shadow *shadow, tas_region *region) {
    size_t size = tas_max(region->live_size, region->size);
    return region->tracked ? compare_suspects(shadow, region, size)
                           : compare_range(shadow, region, 0, size);
}

static void clear_changes(tas_changes *changes) {
    changes->region_count = 0;
    changes->lines.count = 0;
    changes->byte_count = 0;
}

tas_status tas_shadow_look(tas_shadow *shadow) {
    tas_changes *changes = &shadow->changes;
    clear_changes(changes);
    for (size_t i = 0; i < shadow->region_count; i++) {
        tas_region *region = &shadow->regions[i];
        if (region->live_size > region->capacity) {
            TAS_TRY(grow_region(region, shadow->memory));
        }
        size_t before = changes->lines.count;
        TAS_TRY(compare_region(shadow, region));
        if (changes->lines.count > before || region->live_size != region->size) {
            changes->regions[changes->region_count++] = (tas_region_change){
                .region = (uint32_t)i,
                .line_count = (uint32_t)(changes->lines.count - before),
                .old_size = region->size,
                .new_size = region->live_size,
            };
        }
    }
    return TAS_OK;
}

static void mark_written(tas_region *region, tas_lines lines, uint8_t marks) {
    uint8_t *leaves = region->marks;
    for (size_t i = 0; i < lines.count; i++) {
        leaves[lines.indices[i] / LINES_PER_LEAF] = marks;
    }
    region->stale = TAS_STALE_ALL;
}

/* Splits the first `count` lines off `rest`. */
static tas_lines take_lines(tas_lines *rest, size_t count) {
    tas_lines taken = {rest->indices, rest->masks, count};
    if (count > 0) {
        *rest = (tas_lines){rest->indices + count, rest->masks + count, rest->count - count};
    }
    return taken;
}

void tas_shadow_mark_changes(tas_shadow *shadow, uint8_t marks) {
    tas_lines rest = shadow->changes.lines;
    for (size_t i = 0; i < shadow->changes.region_count; i++) {
        const tas_region_change *change = &shadow->changes.regions[i];
        tas_region *region = &shadow->regions[change->region];
        tas_lines lines = take_lines(&rest, change->line_count);
        for (size_t j = 0; j < lines.count; j++) {
            region->marks[lines.indices[j] / LINES_PER_LEAF] |= marks;
        }
        region->stale |= marks;
        tas_region_mark_resize(region, change->old_size, change->new_size, marks);
    }
}

static uint8_t *accept_whole_lines(const tas_kernels *kernels, const uint8_t *live, uint8_t *bytes,
                                   tas_lines lines, uint8_t *differences) {
    if (differences) {
        return kernels->take_differences(live, bytes, lines, differences);
    }
    for (size_t i = 0; i < lines.count; i++) {
        size_t start = (size_t)lines.indices[i] * TAS_LINE_SIZE;
        memcpy(bytes + start, live + start, TAS_LINE_SIZE);
    }
    return NULL;
}

static uint8_t *accept_lines(const tas_kernels *kernels, tas_region *region, tas_lines lines,
                             uint8_t *differences) {
    size_t whole = lines.count;
    while (whole > 0 && lines.indices[whole - 1] >= region->live_size / TAS_LINE_SIZE) {
        whole--;
    }
    differences = accept_whole_lines(kernels, region->live, region->bytes,
                                     take_lines(&lines, whole), differences);
    for (size_t i = 0; i < lines.count; i++) {
        uint8_t padded[TAS_LINE_SIZE];
        uint32_t only = 0;
        pad_live_line(region, lines.indices[i], padded);
        differences = accept_whole_lines(kernels, padded,
                                         region->bytes + (size_t)lines.indices[i] * TAS_LINE_SIZE,
                                         (tas_lines){&only, &lines.masks[i], 1}, differences);
    }
    return differences;
}

void tas_shadow_take_differences(tas_shadow *shadow, uint8_t *differences) {
    tas_lines rest = shadow->changes.lines;
    for (size_t i = 0; i < shadow->changes.region_count; i++) {
        const tas_region_change *change = &shadow->changes.regions[i];
        tas_region *region = &shadow->regions[change->region];
        tas_lines lines = take_lines(&rest, change->line_count);
        differences = accept_lines(shadow->kernels, region, lines, differences);
        mark_written(region, lines, ACCEPTED);
        tas_region_mark_resize(region, region->size, change->new_size, ACCEPTED);
        region->size = change->new_size;
    }
    clear_changes(&shadow->changes);
}

void tas_shadow_accept(tas_shadow *shadow) {
    tas_shadow_take_differences(shadow, NULL);
}

void tas_shadow_apply(tas_shadow *shadow, const tas_changes *changes, const uint8_t *differences,
                      bool undo) {
    tas_lines rest = changes->lines;
    for (size_t i = 0; i < changes->region_count; i++) {
        const tas_region_change *change = &changes->regions[i];
        tas_region *region = &shadow->regions[change->region];
        tas_lines lines = take_lines(&rest, change->line_count);
        differences = shadow->kernels->apply_differences(region->bytes, lines, differences, undo);
        mark_written(region, lines, TAS_STALE_ALL);
        tas_region_set_size(region, undo ? change->old_size : change->new_size);
    }
}

void tas_shadow_copy_out(tas_shadow *shadow, size_t region, uint8_t *live) {
    tas_region *from = &shadow->regions[region];
    tas_region_mark_resize(from, from->size, from->live_size, TAS_STALE_LIVE);
    for (size_t begin = 0, end = 0; tas_region_next_suspect(from, from->size, &begin, &end);) {
        memcpy(live + begin, from->bytes + begin, end - begin);
    }
}
