/* Seven bits a byte. The reader trusts its input: history encodings never leave the process. */
#ifndef TAS_HISTORY_VARINT_H
#define TAS_HISTORY_VARINT_H

#include <stdint.h>

enum {
    TAS_VARINT_MAX = 10
};

static inline uint8_t *tas_varint_put(uint8_t *out, uint64_t value) {
    for (; value >= 0x80; value >>= 7) {
        *out++ = (uint8_t)(value | 0x80);
    }
    *out++ = (uint8_t)value;
    return out;
}

static inline uint64_t tas_varint_take(const uint8_t **in) {
    uint64_t value = 0;
    for (unsigned shift = 0;; shift += 7) {
        uint8_t byte = *(*in)++;
        value |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80) {
            return value;
        }
    }
}

#endif
