/* AVX-512 packs and spreads a line's changed bytes in one instruction. Finding the lines is bound
 * by memory, and is left to AVX2. */
#include "shadow/kernels/sets.h"

#ifdef TAS_KERNELS_AVX512

#include "base/bits.h"

#include <immintrin.h>

#define AVX512 __attribute__((target("avx512f,avx512bw,avx512vbmi2,popcnt")))

bool tas_processor_has_avx512(void) {
    __builtin_cpu_init();
    return __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vbmi2");
}

AVX512 static uint8_t *take(const tas_batch *batch, bool accept, uint8_t *out) {
    const tas_batch lines = *batch;
    for (uint64_t dirty = lines.dirty; dirty; dirty &= dirty - 1) {
        size_t line = tas_lowest_bit(dirty);
        uint8_t *shadow = lines.shadow + line * TAS_LINE_SIZE;
        __m512i now = _mm512_loadu_si512(lines.live + line * TAS_LINE_SIZE);
        __m512i difference = _mm512_sub_epi8(now, _mm512_loadu_si512(shadow));
        uint64_t mask = _mm512_test_epi8_mask(difference, difference);
        if (accept) {
            _mm512_storeu_si512(shadow, now);
        }
        out = tas_record_put(out, lines.first + (uint32_t)line, mask);
        _mm512_storeu_si512(out, _mm512_maskz_compress_epi8(mask, difference));
        out += _mm_popcnt_u64(mask);
    }
    return out;
}

AVX512 static void apply(const uint8_t *in, const uint8_t *end, bool subtract, tas_window to) {
    for (tas_record record; in < end; in += _mm_popcnt_u64(record.mask)) {
        in = tas_record_get(in, &record);
        uint8_t *line = tas_line_to_write(to, record.line);
        __m512i spread = _mm512_maskz_expand_epi8(record.mask, _mm512_loadu_si512(in));
        __m512i old = _mm512_loadu_si512(line);
        _mm512_storeu_si512(line,
                            subtract ? _mm512_sub_epi8(old, spread) : _mm512_add_epi8(old, spread));
    }
}

const tas_kernels tas_kernels_avx512 = {"avx2", tas_find_avx2, take, apply};

#endif
