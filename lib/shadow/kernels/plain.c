#include "shadow/kernels/sets.h"

#include "base/bits.h"

#include <string.h>

static size_t find_changes(const uint8_t *live, const uint8_t *shadow, uint32_t first, size_t count,
                           tas_lines *found) {
    size_t changed = 0;
    for (size_t line = 0; line < count; line++, live += TAS_LINE_SIZE, shadow += TAS_LINE_SIZE) {
        if (memcmp(live, shadow, TAS_LINE_SIZE) == 0) {
            continue;
        }
        uint64_t mask = 0;
        for (unsigned byte = 0; byte < TAS_LINE_SIZE; byte++) {
            mask |= (uint64_t)(live[byte] != shadow[byte]) << byte;
        }
        found->indices[found->count] = first + (uint32_t)line;
        found->masks[found->count++] = mask;
        changed += tas_count_bits(mask);
    }
    return changed;
}

uint8_t *tas_take_differences_plain(const uint8_t *live, uint8_t *shadow, tas_lines lines,
                                    uint8_t *differences) {
    for (size_t i = 0; i < lines.count; i++) {
        size_t start = (size_t)lines.indices[i] * TAS_LINE_SIZE;
        for (uint64_t mask = lines.masks[i]; mask; mask &= mask - 1) {
            size_t at = start + tas_lowest_bit(mask);
            *differences++ = (uint8_t)(live[at] - shadow[at]);
        }
        memcpy(shadow + start, live + start, TAS_LINE_SIZE);
    }
    return differences;
}

const uint8_t *tas_apply_differences_plain(uint8_t *shadow, tas_lines lines,
                                           const uint8_t *differences, bool subtract) {
    int sign = subtract ? -1 : 1;
    for (size_t i = 0; i < lines.count; i++) {
        uint8_t *line = shadow + (size_t)lines.indices[i] * TAS_LINE_SIZE;
        for (uint64_t mask = lines.masks[i]; mask; mask &= mask - 1) {
            uint8_t *byte = line + tas_lowest_bit(mask);
            *byte = (uint8_t)(*byte + sign * *differences++);
        }
    }
    return differences;
}

const tas_kernels tas_kernels_plain = {"plain", find_changes, tas_take_differences_plain,
                                       tas_apply_differences_plain};
