/* What the instruction sets share with each other and with the table that picks one. */
#ifndef TAS_SHADOW_KERNELS_SETS_H
#define TAS_SHADOW_KERNELS_SETS_H

#include "shadow/kernels/kernels.h"

#if defined(__SSE2__) || defined(_M_X64) || (defined(_M_IX86_FP) && _M_IX86_FP >= 2)
#define TAS_KERNELS_X86
extern const tas_kernels tas_kernels_sse2;
extern const tas_kernels tas_kernels_avx2;
bool tas_processor_has_avx2(void);
uint64_t tas_find_avx2(const uint8_t *live, const uint8_t *shadow, size_t count);
#if defined(__x86_64__) && defined(__GNUC__) && !defined(__APPLE__)
#define TAS_KERNELS_AVX512
extern const tas_kernels tas_kernels_avx512;
bool tas_processor_has_avx512(void);
#endif
#elif defined(__AARCH64EL__) || defined(_M_ARM64)
#define TAS_KERNELS_NEON
extern const tas_kernels tas_kernels_neon;
#endif

extern const tas_kernels tas_kernels_plain;
uint8_t *tas_take_plain(const tas_batch *batch, bool accept, uint8_t *out);
void tas_apply_plain(const uint8_t *in, const uint8_t *end, bool subtract, tas_window to);

/* Byte shuffles, by 8-bit mask. The first moves the masked bytes of eight to the front; the second
 * moves them back, and has 0x80, which selects zero, for the others. */
extern const uint64_t tas_shuffle_together[256];
extern const uint64_t tas_shuffle_apart[256];

#endif
