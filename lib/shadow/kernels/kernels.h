/* The inner loops of change tracking, once for each instruction set. They work on 64-byte lines,
 * at any alignment. A line's mask has bit i set if its byte i changed. */
#ifndef TAS_SHADOW_KERNELS_H
#define TAS_SHADOW_KERNELS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    TAS_LINE_SIZE = 64,
    TAS_KERNEL_SLACK = 8, /* a kernel may touch this many bytes past a run of differences */
    TAS_MAX_KERNELS = 3
};

/* Changed lines, by index, with their masks. */
typedef struct tas_lines {
    uint32_t *indices;
    uint64_t *masks;
    size_t count;
} tas_lines;

typedef struct tas_kernels {
    const char *name;

    /* Appends to `found` those of `count` lines that differ, numbering them from `first`. It needs
     * room for all of them. Returns how many bytes differ. */
    size_t (*find_changes)(const uint8_t *live, const uint8_t *shadow, uint32_t first, size_t count,
                           tas_lines *found);

    /* Writes live minus shadow for each changed byte, and updates the shadow. Returns their end. */
    uint8_t *(*take_differences)(const uint8_t *live, uint8_t *shadow, tas_lines lines,
                                 uint8_t *differences);

    /* Adds differences to the shadow, or subtracts them. Returns their end. */
    const uint8_t *(*apply_differences)(uint8_t *shadow, tas_lines lines,
                                        const uint8_t *differences, bool subtract);
} tas_kernels;

/* Lists the kernels that this processor can run, fastest first and plain C last. */
size_t tas_kernels_available(const tas_kernels *out[TAS_MAX_KERNELS]);
const tas_kernels *tas_kernels_fastest(void);

#endif
