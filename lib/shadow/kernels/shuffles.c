/* The shuffle tables, worked out by the compiler. */
#include "shadow/kernels/sets.h"

// clang-format off
#define IS_SET(mask, bit) (((mask) >> (bit)) & 1U)

/* The bits set in a byte: the product spreads them over nibbles, and the remainder adds those. */
#define BITS_IN(byte) ((((byte) * 0x200040008001ULL) & 0x111111111111111ULL) % 15)
#define RANK(mask, bit) BITS_IN((mask) & ((1U << (bit)) - 1))

#define TOGETHER(mask, bit) ((uint64_t)(IS_SET(mask, bit) * (bit)) << 8 * RANK(mask, bit))
#define APART(mask, bit) ((RANK(mask, bit) | (1 - IS_SET(mask, bit)) << 7) << 8 * (bit))

#define ENTRY(f, m) (f(m, 0) | f(m, 1) | f(m, 2) | f(m, 3) | f(m, 4) | f(m, 5) | f(m, 6) | f(m, 7))
#define ROW(f, high) \
    ENTRY(f, high##0U), ENTRY(f, high##1U), ENTRY(f, high##2U), ENTRY(f, high##3U), \
    ENTRY(f, high##4U), ENTRY(f, high##5U), ENTRY(f, high##6U), ENTRY(f, high##7U), \
    ENTRY(f, high##8U), ENTRY(f, high##9U), ENTRY(f, high##AU), ENTRY(f, high##BU), \
    ENTRY(f, high##CU), ENTRY(f, high##DU), ENTRY(f, high##EU), ENTRY(f, high##FU)
#define TABLE(f) \
    ROW(f, 0x0), ROW(f, 0x1), ROW(f, 0x2), ROW(f, 0x3), ROW(f, 0x4), ROW(f, 0x5), ROW(f, 0x6), \
    ROW(f, 0x7), ROW(f, 0x8), ROW(f, 0x9), ROW(f, 0xA), ROW(f, 0xB), ROW(f, 0xC), ROW(f, 0xD), \
    ROW(f, 0xE), ROW(f, 0xF)
// clang-format on

const uint64_t tas_shuffle_together[256] = {TABLE(TOGETHER)};
const uint64_t tas_shuffle_apart[256] = {TABLE(APART)};
