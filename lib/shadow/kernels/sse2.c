#include "shadow/kernels/sets.h"

#ifdef TAS_KERNELS_X86

#include "base/bits.h"

#include <emmintrin.h>

static __m128i equal_bytes(const uint8_t *live, const uint8_t *shadow, size_t quarter) {
    return _mm_cmpeq_epi8(_mm_loadu_si128((const __m128i *)live + quarter),
                          _mm_loadu_si128((const __m128i *)shadow + quarter));
}

static uint64_t bits(__m128i bytes) {
    return (uint64_t)_mm_movemask_epi8(bytes);
}

static size_t find_changes(const uint8_t *live, const uint8_t *shadow, uint32_t first, size_t count,
                           tas_lines *found) {
    tas_lines out = *found;
    size_t changed = 0;
    for (size_t line = 0; line < count; line++, live += TAS_LINE_SIZE, shadow += TAS_LINE_SIZE) {
        __m128i a = equal_bytes(live, shadow, 0);
        __m128i b = equal_bytes(live, shadow, 1);
        __m128i c = equal_bytes(live, shadow, 2);
        __m128i d = equal_bytes(live, shadow, 3);
        if (bits(_mm_and_si128(_mm_and_si128(a, b), _mm_and_si128(c, d))) != 0xFFFF) {
            uint64_t mask = ~(bits(a) | bits(b) << 16 | bits(c) << 32 | bits(d) << 48);
            out.indices[out.count] = first + (uint32_t)line;
            out.masks[out.count++] = mask;
            changed += tas_count_bits(mask);
        }
    }
    *found = out;
    return changed;
}

/* SSE2 has no byte shuffle. */
const tas_kernels tas_kernels_sse2 = {"sse2", find_changes, tas_take_differences_plain,
                                      tas_apply_differences_plain};

#endif
