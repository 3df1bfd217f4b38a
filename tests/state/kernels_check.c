/* Checks every kernel that this processor can run against a byte-by-byte reference. It needs no
 * test framework, so that it can be cross-compiled and run under an emulator. */
#include "shadow/kernels/kernels.h"

#include <stdio.h>
#include <string.h>

enum {
    MAX_LINES = TAS_BATCH_LINES,
    MAX_SIZE = MAX_LINES * TAS_LINE_SIZE,
    ROUNDS = 1000,
    FIRST_LINE = 7
};

typedef struct sample {
    size_t line_count;
    size_t misalignment;
    uint8_t before[MAX_SIZE];
    uint8_t after[MAX_SIZE];
    uint64_t dirty;
    size_t records_size;
    uint8_t records[MAX_LINES * (TAS_RECORD_HEAD + TAS_LINE_SIZE)];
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
        size_t size = TAS_RECORD_HEAD;
        for (size_t byte = 0; byte < TAS_LINE_SIZE; byte++) {
            size_t at = line * TAS_LINE_SIZE + byte;
            uint8_t difference = roll(seed, rarity) == 0 ? (uint8_t)(1 + roll(seed, 255)) : 0;
            made->before[at] = (uint8_t)roll(seed, 256);
            made->after[at] = (uint8_t)(made->before[at] + difference);
            if (difference) {
                mask |= (uint64_t)1 << byte;
                made->records[made->records_size + size++] = difference;
            }
        }
        if (mask) {
            tas_record_put(made->records + made->records_size, FIRST_LINE + (uint32_t)line, mask);
            made->records_size += size;
            made->dirty |= (uint64_t)1 << line;
        }
    }
}

/* Returns the name of the kernel that went wrong, or null. */
static const char *find_fault(const tas_kernels *kernels, const sample *given) {
    uint8_t live_room[MAX_SIZE + 32];
    uint8_t shadow[MAX_SIZE];
    uint8_t records[sizeof given->records + TAS_KERNEL_SLACK] = {0};
    const uint8_t *end = records + given->records_size;
    tas_batch batch = {memcpy(live_room + given->misalignment, given->after, MAX_SIZE),
                       memcpy(shadow, given->before, MAX_SIZE), FIRST_LINE, given->dirty};
    if (kernels->find(batch.live, shadow, given->line_count) != given->dirty) {
        return "find";
    }
    for (int accept = 0; accept < 2; accept++) {
        if (kernels->take(&batch, accept, records) != end ||
            memcmp(records, given->records, given->records_size) != 0 ||
            memcmp(shadow, accept ? given->after : given->before, MAX_SIZE) != 0) {
            return "take";
        }
    }
    for (int subtract = 1; subtract >= 0; subtract--) {
        uint8_t marks[MAX_LINES / TAS_LEAF_LINES] = {0};
        kernels->apply(records, end, subtract, (tas_window){shadow, marks, FIRST_LINE});
        bool right = memcmp(shadow, subtract ? given->before : given->after, MAX_SIZE) == 0;
        for (size_t leaf = 0; leaf < sizeof marks; leaf++) {
            right &= (marks[leaf] == TAS_STALE_ALL) ==
                     ((uint16_t)(given->dirty >> leaf * TAS_LEAF_LINES) != 0);
        }
        if (!right) {
            return "apply";
        }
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
