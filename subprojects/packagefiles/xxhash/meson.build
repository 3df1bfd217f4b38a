# xxHash as a static library whose symbols stay inside what links it. Its command-line tool is under
# the GPL, and is not built.
project(
  'xxhash',
  'c',
  version: '0.8.3',
  license: 'BSD-2-Clause',
  meson_version: '>=1.0.0',
  default_options: ['warning_level=0', 'werror=false'],
)

xxhash_dep = declare_dependency(
  link_with: static_library('xxhash', 'xxhash.c', gnu_symbol_visibility: 'hidden', pic: true),
  include_directories: include_directories('.', is_system: true),
)
