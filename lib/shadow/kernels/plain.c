#include "shadow/kernels/sets.h"

#include "base/bits.h"

static uint64_t find(const uint8_t *live, const uint8_t *shadow, size_t count) {
    uint64_t dirty = 0;
    for (size_t line = 0; line < count; line++, live += TAS_LINE_SIZE, shadow += TAS_LINE_SIZE) {
        dirty |= (uint64_t)(memcmp(live, shadow, TAS_LINE_SIZE) != 0) << line;
    }
    return dirty;
}

uint8_t *tas_take_plain(const tas_batch *batch, bool accept, uint8_t *out) {
    for (uint64_t dirty = batch->dirty; dirty; dirty &= dirty - 1) {
        size_t line = tas_lowest_bit(dirty);
        const uint8_t *live = batch->live + line * TAS_LINE_SIZE;
        uint8_t *shadow = batch->shadow + line * TAS_LINE_SIZE;
        uint8_t *end = out + TAS_RECORD_HEAD;
        uint64_t mask = 0;
        for (size_t word = 0; word < TAS_LINE_SIZE; word += 8) {
            bool differs = memcmp(live + word, shadow + word, 8) != 0;
            for (size_t byte = word; differs && byte < word + 8; byte++) {
                *end = (uint8_t)(live[byte] - shadow[byte]);
                mask |= (uint64_t)(*end != 0) << byte;
                end += *end != 0;
            }
        }
        tas_record_put(out, batch->first + (uint32_t)line, mask);
        out = end;
        if (accept) {
            memcpy(shadow, live, TAS_LINE_SIZE);
        }
    }
    return out;
}

void tas_apply_plain(const uint8_t *in, const uint8_t *end, bool subtract, tas_window to) {
    int sign = subtract ? -1 : 1;
    for (tas_record record; in < end;) {
        in = tas_record_get(in, &record);
        uint8_t *line = tas_line_to_write(to, record.line);
        for (uint64_t mask = record.mask; mask; mask &= mask - 1) {
            uint8_t *byte = line + tas_lowest_bit(mask);
            *byte = (uint8_t)(*byte + sign * *in++);
        }
    }
}

const tas_kernels tas_kernels_plain = {"plain", find, tas_take_plain, tas_apply_plain};
