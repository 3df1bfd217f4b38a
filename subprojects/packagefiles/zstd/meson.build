# The part of zstd that libtasline uses, as a static library whose symbols stay inside what links it.
project(
  'zstd',
  'c',
  version: '1.5.7',
  license: 'BSD-3-Clause',
  meson_version: '>=1.0.0',
  default_options: ['warning_level=0', 'werror=false'],
)

sources = files(
  'lib/common/debug.c',
  'lib/common/entropy_common.c',
  'lib/common/error_private.c',
  'lib/common/fse_decompress.c',
  'lib/common/xxhash.c',
  'lib/common/zstd_common.c',
  'lib/compress/fse_compress.c',
  'lib/compress/hist.c',
  'lib/compress/huf_compress.c',
  'lib/compress/zstd_compress.c',
  'lib/compress/zstd_compress_literals.c',
  'lib/compress/zstd_compress_sequences.c',
  'lib/compress/zstd_compress_superblock.c',
  'lib/compress/zstd_double_fast.c',
  'lib/compress/zstd_fast.c',
  'lib/compress/zstd_lazy.c',
  'lib/compress/zstd_ldm.c',
  'lib/compress/zstd_opt.c',
  'lib/decompress/huf_decompress.c',
  'lib/decompress/zstd_ddict.c',
  'lib/decompress/zstd_decompress.c',
  'lib/decompress/zstd_decompress_block.c',
)
# Releases before 1.5.7 lack this file, and CI builds the system's release.
if import('fs').is_file('lib/compress/zstd_preSplit.c')
  sources += files('lib/compress/zstd_preSplit.c')
endif

# Left undefined, these mark zstd's functions as exported.
hidden_args = ['-DZSTDLIB_VISIBLE=', '-DZSTDERRORLIB_VISIBLE=']

zstd_dep = declare_dependency(
  link_with: static_library(
    'zstd',
    sources,
    c_args: [hidden_args, '-DZSTD_DISABLE_ASM', '-DZSTD_TRACE=0', '-DZSTD_LEGACY_SUPPORT=0'],
    gnu_symbol_visibility: 'hidden',
    pic: true,
  ),
  include_directories: include_directories('lib', is_system: true),
)
