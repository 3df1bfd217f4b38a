#include "shadow/kernels/sets.h"

#include <tasline/state.h>

size_t tas_kernels_available(const tas_kernels *out[TAS_MAX_KERNELS]) {
    size_t count = 0;
#if defined(TAS_KERNELS_AVX512)
    if (tas_processor_has_avx512()) {
        out[count++] = &tas_kernels_avx512;
    }
#endif
#if defined(TAS_KERNELS_X86)
    if (tas_processor_has_avx2()) {
        out[count++] = &tas_kernels_avx2;
    }
    out[count++] = &tas_kernels_sse2;
#elif defined(TAS_KERNELS_NEON)
    out[count++] = &tas_kernels_neon;
#endif
    out[count++] = &tas_kernels_plain;
    return count;
}

const tas_kernels *tas_kernels_fastest(void) {
    const tas_kernels *available[TAS_MAX_KERNELS];
    tas_kernels_available(available);
    return available[0];
}

const char *tas_vector_path(void) {
    return tas_kernels_fastest()->name;
}
