lib_sources += files(
  'kernels.c',
  'kernels_avx2.c',
  'kernels_neon.c',
  'kernels_shuffles.c',
  'kernels_sse2.c',
  'shadow.c',
)
