lib_sources += files(
  'delta.c',
  'dirty_lines.c',
  'kernels/avx2.c',
  'kernels/avx512.c',
  'kernels/kernels.c',
  'kernels/neon.c',
  'kernels/plain.c',
  'kernels/shuffles.c',
  'kernels/sse2.c',
  'region.c',
  'shadow.c',
  'watch.c',
)
