#include "shadow/kernels/sets.h"

#ifdef TAS_KERNELS_X86

#include <emmintrin.h>

static __m128i equal_bytes(const uint8_t *live, const uint8_t *shadow, size_t quarter) {
    return _mm_cmpeq_epi8(_mm_loadu_si128((const __m128i *)live + quarter),
                          _mm_loadu_si128((const __m128i *)shadow + quarter));
}

static uint64_t find(const uint8_t *live, const uint8_t *shadow, size_t count) {
    uint64_t dirty = 0;
    for (size_t line = 0; line < count; line++, live += TAS_LINE_SIZE, shadow += TAS_LINE_SIZE) {
        __m128i front = _mm_and_si128(equal_bytes(live, shadow, 0), equal_bytes(live, shadow, 1));
        __m128i back = _mm_and_si128(equal_bytes(live, shadow, 2), equal_bytes(live, shadow, 3));
        dirty |= (uint64_t)(_mm_movemask_epi8(_mm_and_si128(front, back)) != 0xFFFF) << line;
    }
    return dirty;
}

/* SSE2 has no byte shuffle. */
const tas_kernels tas_kernels_sse2 = {"sse2", find, tas_take_plain, tas_apply_plain};

#endif
