/* Checks every kernel that this processor can run against a byte-by-byte reference. It needs no
 * test framework, so that it can be cross-compiled and run under an emulator. */
#include "shadow/kernels/kernels.h"

#include <stdio.h>
#include <string.h>

enum {
    MAX_LINES = 23,
    MAX_SIZE = MAX_LINES * TAS_LINE_SIZE,
    ROUNDS = 3000,
    FIRST_LINE = 7
};

typedef struct sample {
    size_t line_count;
    size_t misalignment;
    uint8_t before[MAX_SIZE];
    uint8_t after[MAX_SIZE];
    size_t changed_lines;
    uint32_t indices[MAX_LINES];
    uint64_t masks[MAX_LINES];
    size_t changed_bytes;
    uint8_t differences[MAX_SIZE];
} sample;

static uint32_t roll(uint64_t *seed, uint32_t sides) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*seed >> 33) % sides;
}

static void make_sample(sample *made, uint64_t *seed) {
    static const uint32_t one_change_in[] = {1, 2, 2, 9, 70, 600};
    uint32_t rarity = one_change_in[roll(seed, 6)];
    *made = (sample){.line_count = roll(seed, MAX_LINES + 1), .misalignment = roll(seed, 32)};
    for (size_t line = 0; line < made->line_count; line++) {
        uint64_t mask = 0;
        for (size_t byte = 0; byte < TAS_LINE_SIZE; byte++) {
            size_t at = line * TAS_LINE_SIZE + byte;
            uint8_t difference = roll(seed, rarity) == 0 ? (uint8_t)(1 + roll(seed, 255)) : 0;
            made->before[at] = (uint8_t)roll(seed, 256);
            made->after[at] = (uint8_t)(made->before[at] + difference);
            if (difference) {
                mask |= (uint64_t)1 << byte;
                made->differences[made->changed_bytes++] = difference;
            }
        }
        if (mask) {
            made->indices[made->changed_lines] = (uint32_t)line;
            made->masks[made->changed_lines++] = mask;
        }
    }
}

static bool finds_the_changes(const tas_kernels *kernels, const sample *given, const uint8_t *live,
                              const uint8_t *shadow) {
    uint32_t indices[MAX_LINES];
    uint64_t masks[MAX_LINES];
    tas_lines found = {indices, masks, 0};
    size_t bytes = kernels->find_changes(live, shadow, FIRST_LINE, given->line_count, &found);
    bool right = bytes == given->changed_bytes && found.count == given->changed_lines;
    for (size_t i = 0; right && i < found.count; i++) {
        right = indices[i] == given->indices[i] + FIRST_LINE && masks[i] == given->masks[i];
    }
    return right;
}

/* Returns the name of the kernel that went wrong, or null. */
static const char *find_fault(const tas_kernels *kernels, sample *given) {
    uint8_t live_room[MAX_SIZE + 32];
    uint8_t shadow[MAX_SIZE];
    uint8_t differences[MAX_SIZE + TAS_KERNEL_SLACK] = {0};
    const uint8_t *live = memcpy(live_room + given->misalignment, given->after, MAX_SIZE);
    const uint8_t *end = differences + given->changed_bytes;
    tas_lines lines = {given->indices, given->masks, given->changed_lines};
    memcpy(shadow, given->before, MAX_SIZE);

    if (!finds_the_changes(kernels, given, live, shadow)) {
        return "find_changes";
    }
    if (kernels->take_differences(live, shadow, lines, differences) != end ||
        memcmp(differences, given->differences, given->changed_bytes) != 0 ||
        memcmp(shadow, given->after, MAX_SIZE) != 0) {
        return "take_differences";
    }
    if (kernels->apply_differences(shadow, lines, differences, true) != end ||
        memcmp(shadow, given->before, MAX_SIZE) != 0 ||
        kernels->apply_differences(shadow, lines, differences, false) != end ||
        memcmp(shadow, given->after, MAX_SIZE) != 0) {
        return "apply_differences";
    }
    return NULL;
}

int main(void) {
    const tas_kernels *available[TAS_MAX_KERNELS];
    size_t count = tas_kernels_available(available);
    for (size_t i = 0; i < count; i++) {
        uint64_t seed = 1;
        for (int round = 0; round < ROUNDS; round++) {
            sample given;
            make_sample(&given, &seed);
            const char *fault = find_fault(available[i], &given);
            if (fault) {
                printf("%s: %s is wrong in round %d\n", available[i]->name, fault, round);
                return 1;
            }
        }
        printf("%s: matches the reference\n", available[i]->name);
    }
    return 0;
}
