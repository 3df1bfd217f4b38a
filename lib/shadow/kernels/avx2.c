#include "shadow/kernels/sets.h"

#ifdef TAS_KERNELS_X86

#include <immintrin.h>

#ifdef _MSC_VER
#include <intrin.h>
#define AVX2

bool tas_processor_has_avx2(void) {
    const int saves_registers = 1 << 27;
    const int avx2 = 1 << 5;
    int basic[4];
    int extended[4];
    __cpuid(basic, 1);
    __cpuidex(extended, 7, 0);
    return (basic[2] & saves_registers) && (_xgetbv(0) & 6) == 6 && (extended[1] & avx2);
}
#else
#define AVX2 __attribute__((target("avx2,popcnt")))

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

AVX2 static inline bool group_is_equal(const uint8_t *live, const uint8_t *shadow) {
    __m256i front = _mm256_and_si256(equal_halves(live, shadow, 0), equal_halves(live, shadow, 1));
    __m256i back = _mm256_and_si256(equal_halves(live, shadow, 2), equal_halves(live, shadow, 3));
    return _mm256_movemask_epi8(_mm256_and_si256(front, back)) == -1;
}

/* Always writes, and keeps the entry only if the line changed: a branch here would mispredict. */
AVX2 static inline size_t note_line(const uint8_t *live, const uint8_t *shadow, size_t line,
                                    uint32_t first, tas_lines *out) {
    uint32_t low = ~(uint32_t)_mm256_movemask_epi8(equal_bytes(live, shadow, 2 * line));
    uint32_t high = ~(uint32_t)_mm256_movemask_epi8(equal_bytes(live, shadow, 2 * line + 1));
    out->indices[out->count] = first + (uint32_t)line;
    out->masks[out->count] = (uint64_t)high << 32 | low;
    out->count += (low | high) != 0;
    return (size_t)_mm_popcnt_u32(low) + (size_t)_mm_popcnt_u32(high);
}

AVX2 static size_t find_changes(const uint8_t *live, const uint8_t *shadow, uint32_t first,
                                size_t count, tas_lines *found) {
    tas_lines out = *found;
    size_t changed = 0;
    size_t line = 0;
    for (; line + GROUP_LINES <= count; line += GROUP_LINES) {
        if (!group_is_equal(live + line * TAS_LINE_SIZE, shadow + line * TAS_LINE_SIZE)) {
            changed += note_line(live, shadow, line, first, &out);
            changed += note_line(live, shadow, line + 1, first, &out);
            changed += note_line(live, shadow, line + 2, first, &out);
            changed += note_line(live, shadow, line + 3, first, &out);
        }
    }
    for (; line < count; line++) {
        changed += note_line(live, shadow, line, first, &out);
    }
    *found = out;
    return changed;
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

AVX2 static inline uint8_t *take_half(const uint8_t *live, uint8_t *shadow, uint32_t mask,
                                      uint8_t *out) {
    __m256i now = load(live);
    __m256i difference = _mm256_sub_epi8(now, load(shadow));
    _mm256_storeu_si256((__m256i *)shadow, now);
    out = put_together(_mm256_castsi256_si128(difference), mask, out);
    return put_together(_mm256_extracti128_si256(difference, 1), mask >> 16, out);
}

AVX2 static uint8_t *take_differences(const uint8_t *live, uint8_t *shadow, tas_lines lines,
                                      uint8_t *differences) {
    for (size_t i = 0; i < lines.count; i++) {
        size_t at = (size_t)lines.indices[i] * TAS_LINE_SIZE;
        uint64_t mask = lines.masks[i];
        differences = take_half(live + at, shadow + at, (uint32_t)mask, differences);
        differences =
            take_half(live + at + HALF, shadow + at + HALF, (uint32_t)(mask >> 32), differences);
    }
    return differences;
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

AVX2 static const uint8_t *apply_differences(uint8_t *shadow, tas_lines lines,
                                             const uint8_t *differences, bool subtract) {
    __m128i sign = _mm_set1_epi8(subtract ? -1 : 1);
    for (size_t i = 0; i < lines.count; i++) {
        __m128i *line = (__m128i *)(shadow + (size_t)lines.indices[i] * TAS_LINE_SIZE);
        uint64_t mask = lines.masks[i];
        differences = apply_quarter(line, (uint32_t)mask, differences, sign);
        differences = apply_quarter(line + 1, (uint32_t)(mask >> 16), differences, sign);
        differences = apply_quarter(line + 2, (uint32_t)(mask >> 32), differences, sign);
        differences = apply_quarter(line + 3, (uint32_t)(mask >> 48), differences, sign);
    }
    return differences;
}

const tas_kernels tas_kernels_avx2 = {"avx2", find_changes, take_differences, apply_differences};

#endif
