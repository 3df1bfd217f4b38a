#include "history/effort.h"

enum {
    SCANNED_BYTES_A_NANOSECOND = 32,
    TAKING_A_LINE = 6,
    SEALING_A_LINE = 16,
    SEALING_A_BYTE = 7,
    PACKING_A_BYTE = 3
};

tas_effort tas_effort_of_scan(const tas_shadow *shadow, tas_delta delta) {
    tas_effort effort = {0};
    for (size_t i = 0; i < shadow->region_count; i++) {
        const tas_region *region = &shadow->regions[i];
        effort.taking += region->tracked ? 0 : region->size / SCANNED_BYTES_A_NANOSECOND;
    }
    for (tas_delta_part part; tas_delta_next_part(&delta, &part);) {
        uint64_t lines = part.head.line_count;
        effort.taking += lines * TAKING_A_LINE;
        effort.keeping +=
            lines * SEALING_A_LINE + (uint64_t)tas_delta_changed_bytes(&part) * SEALING_A_BYTE;
    }
    return effort;
}

uint64_t tas_effort_of_packing(size_t stale_size) {
    return (uint64_t)stale_size * PACKING_A_BYTE;
}
