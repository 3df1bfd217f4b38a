project(
  'libtasline',
  'c',
  version: '1.0.0',
  license: 'MIT',
  meson_version: '>=0.61',
  default_options: ['c_std=c11', 'warning_level=3', 'buildtype=debugoptimized', 'default_library=both'],
)

cc = meson.get_compiler('c')
xxhash_dep = dependency('libxxhash', version: '>=0.8.0')
zstd_dep = dependency('libzstd', version: '>=1.4.0')

subdir('lib')
subdir('examples')
subdir('tests')
