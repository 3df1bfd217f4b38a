#include "shadow/kernels/sets.h"

#ifdef TAS_KERNELS_X86

#include "base/bits.h"

#include <immintrin.h>

#if defined(_MSC_VER) && !defined(__clang__)
#define AVX2
#else
#define AVX2 __attribute__((target("avx2,popcnt")))
#endif

#ifdef _MSC_VER
#include <intrin.h>

#ifdef __clang__
/* Under clang-cl, immintrin.h leaves out what the command line does not enable. */
// clang-format off
#include <smmintrin.h>
#include <avxintrin.h>
#include <avx2intrin.h>
// clang-format on
__attribute__((target("xsave")))
#endif
bool tas_processor_has_avx2(void) {
    const int saves_registers = 1 << 27;
    const int avx2 = 1 << 5;
    int basic[4];
    int extended[4];
    __cpuid(basic, 1);
    __cpuidex(extended, 7, 0);
    return (basic[2] & saves_registers) && (_xgetbv(0) & 6) == 6 && (extended[1] & avx2);
}
#elif defined(__APPLE__)
#include <sys/sysctl.h>

/* zig's runtime has nothing behind __builtin_cpu_supports. */
bool tas_processor_has_avx2(void) {
    int has = 0;
    size_t size = sizeof has;
    return sysctlbyname("hw.optional.avx2_0", &has, &size, NULL, 0) == 0 && has;
}
#else
bool tas_processor_has_avx2(void) {
    __builtin_cpu_init();
    return __builtin_cpu_supports("avx2");
}
#endif

enum {
    HALF = TAS_LINE_SIZE / 2,
    GROUP_LINES = 4
};

AVX2 static inline __m256i load(const uint8_t *bytes) {
    return _mm256_loadu_si256((const __m256i *)bytes);
}

AVX2 static inline __m256i equal_bytes(const uint8_t *live, const uint8_t *shadow, size_t half) {
    return _mm256_cmpeq_epi8(load(live + half * HALF), load(shadow + half * HALF));
}

AVX2 static inline __m256i equal_halves(const uint8_t *live, const uint8_t *shadow, size_t line) {
    return _mm256_and_si256(equal_bytes(live, shadow, 2 * line),
                            equal_bytes(live, shadow, 2 * line + 1));
}

AVX2 static inline uint64_t differs(__m256i equal) {
    return _mm256_movemask_epi8(equal) != -1;
}

/* No branch depends on a line, since it would mispredict. */
AVX2 uint64_t tas_find_avx2(const uint8_t *live, const uint8_t *shadow, size_t count) {
    uint64_t dirty = 0;
    size_t line = 0;
    for (; line + GROUP_LINES <= count; line += GROUP_LINES) {
        dirty |= (differs(equal_halves(live, shadow, line)) |
                  differs(equal_halves(live, shadow, line + 1)) << 1 |
                  differs(equal_halves(live, shadow, line + 2)) << 2 |
                  differs(equal_halves(live, shadow, line + 3)) << 3)
                 << line;
    }
    for (; line < count; line++) {
        dirty |= differs(equal_halves(live, shadow, line)) << line;
    }
    return dirty;
}

AVX2 static inline __m128i shuffle(__m128i bytes, const uint64_t *table, uint32_t mask) {
    return _mm_shuffle_epi8(bytes, _mm_loadl_epi64((const __m128i *)&table[mask & 0xFF]));
}

/* Writes the masked bytes of sixteen. */
AVX2 static inline uint8_t *put_together(__m128i bytes, uint32_t mask, uint8_t *out) {
    _mm_storel_epi64((__m128i *)out, shuffle(bytes, tas_shuffle_together, mask));
    _mm_storel_epi64((__m128i *)(out + _mm_popcnt_u32(mask & 0xFF)),
                     shuffle(_mm_srli_si128(bytes, 8), tas_shuffle_together, mask >> 8));
    return out + _mm_popcnt_u32(mask & 0xFFFF);
}

/* Returns the half's mask. */
AVX2 static inline uint32_t take_half(const uint8_t *live, uint8_t *shadow, bool accept,
                                      uint8_t **out) {
    __m256i now = load(live);
    __m256i old = load(shadow);
    __m256i difference = _mm256_sub_epi8(now, old);
    uint32_t mask = ~(uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(now, old));
    if (accept) {
        _mm256_storeu_si256((__m256i *)shadow, now);
    }
    uint8_t *middle = put_together(_mm256_castsi256_si128(difference), mask, *out);
    *out = put_together(_mm256_extracti128_si256(difference, 1), mask >> 16, middle);
    return mask;
}

AVX2 static uint8_t *take(const tas_batch *batch, bool accept, uint8_t *out) {
    const tas_batch lines = *batch;
    for (uint64_t dirty = lines.dirty; dirty; dirty &= dirty - 1) {
        size_t line = tas_lowest_bit(dirty);
        const uint8_t *live = lines.live + line * TAS_LINE_SIZE;
        uint8_t *shadow = lines.shadow + line * TAS_LINE_SIZE;
        uint8_t *end = out + TAS_RECORD_HEAD;
        uint64_t low = take_half(live, shadow, accept, &end);
        uint64_t high = take_half(live + HALF, shadow + HALF, accept, &end);
        tas_record_put(out, lines.first + (uint32_t)line, high << 32 | low);
        out = end;
    }
    return out;
}

/* Adds the next differences, times `sign`, to the masked bytes of sixteen. */
AVX2 static inline const uint8_t *apply_quarter(__m128i *shadow, uint32_t mask, const uint8_t *in,
                                                __m128i sign) {
    __m128i low = _mm_loadl_epi64((const __m128i *)in);
    __m128i high = _mm_loadl_epi64((const __m128i *)(in + _mm_popcnt_u32(mask & 0xFF)));
    __m128i spread = _mm_unpacklo_epi64(shuffle(low, tas_shuffle_apart, mask),
                                        shuffle(high, tas_shuffle_apart, mask >> 8));
    _mm_storeu_si128(shadow, _mm_add_epi8(_mm_loadu_si128(shadow), _mm_sign_epi8(spread, sign)));
    return in + _mm_popcnt_u32(mask & 0xFFFF);
}

AVX2 static void apply(const uint8_t *in, const uint8_t *end, bool subtract, tas_window to) {
    __m128i sign = _mm_set1_epi8(subtract ? -1 : 1);
    for (tas_record record; in < end;) {
        in = tas_record_get(in, &record);
        __m128i *line = (__m128i *)tas_line_to_write(to, record.line);
        in = apply_quarter(line, (uint32_t)record.mask, in, sign);
        in = apply_quarter(line + 1, (uint32_t)(record.mask >> 16), in, sign);
        in = apply_quarter(line + 2, (uint32_t)(record.mask >> 32), in, sign);
        in = apply_quarter(line + 3, (uint32_t)(record.mask >> 48), in, sign);
    }
}

const tas_kernels tas_kernels_avx2 = {"avx2", tas_find_avx2, take, apply};

#endif
