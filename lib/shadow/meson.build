lib_sources += files(
  'dirty_lines.c',
  'kernels/avx2.c',
  'kernels/kernels.c',
  'kernels/neon.c',
  'kernels/plain.c',
  'kernels/shuffles.c',
  'kernels/sse2.c',
  'shadow.c',
  'watch.c',
)
