/* Integer arithmetic that C11 lacks. */
#ifndef TAS_BASE_BITS_H
#define TAS_BASE_BITS_H

#include <stddef.h>
#include <stdint.h>

static inline size_t tas_min(size_t a, size_t b) {
    return a < b ? a : b;
}

static inline size_t tas_max(size_t a, size_t b) {
    return a > b ? a : b;
}

static inline size_t tas_divide_up(size_t size, size_t unit) {
    return (size + unit - 1) / unit;
}

static inline size_t tas_round_up(size_t size, size_t unit) {
    return tas_divide_up(size, unit) * unit;
}

/* A little-endian number of `size` bytes, at most 8. */
static inline uint64_t tas_load_little(const uint8_t *bytes, size_t size) {
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++) {
        value |= (uint64_t)bytes[i] << (8 * i);
    }
    return value;
}

static inline void tas_store_little(uint8_t *bytes, size_t size, uint64_t value) {
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)(value >> (8 * i));
    }
}

static inline unsigned tas_count_bits(uint64_t bits) {
#if defined(__POPCNT__) || defined(__aarch64__)
    return (unsigned)__builtin_popcountll(bits);
#else
    bits -= (bits >> 1) & 0x5555555555555555U;
    bits = (bits & 0x3333333333333333U) + ((bits >> 2) & 0x3333333333333333U);
    return (unsigned)((((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U) >> 56);
#endif
}

static inline void tas_prefetch(const void *address) {
#ifdef __GNUC__
    __builtin_prefetch(address);
#else
    (void)address;
#endif
}

/* The index of the lowest set bit, of which there must be one. */
static inline unsigned tas_lowest_bit(uint64_t bits) {
#ifdef __GNUC__
    return (unsigned)__builtin_ctzll(bits);
#else
    return tas_count_bits(~bits & (bits - 1));
#endif
}

/* The index of the highest set bit, of which there must be one. */
static inline unsigned tas_highest_bit(uint64_t bits) {
#ifdef __GNUC__
    return 63 - (unsigned)__builtin_clzll(bits);
#else
    for (unsigned shift = 1; shift < 64; shift *= 2) {
        bits |= bits >> shift;
    }
    return tas_count_bits(bits) - 1;
#endif
}

#endif
