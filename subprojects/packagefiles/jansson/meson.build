# Jansson as a static library, for Floodfill's maps in a browser.
project(
  'jansson',
  'c',
  version: '2.14',
  license: 'MIT',
  meson_version: '>=1.0.0',
  default_options: ['warning_level=0', 'werror=false'],
)

configure_file(
  input: 'src/jansson_config.h.in',
  output: 'jansson_config.h',
  configuration: {
    'json_inline': 'inline',
    'json_have_long_long': 1,
    'json_have_localeconv': 0,
    'json_have_atomic_builtins': 0,
    'json_have_sync_builtins': 0,
  },
)
configure_file(
  output: 'jansson_private_config.h',
  configuration: {'HAVE_STDINT_H': 1, 'HAVE_UNISTD_H': 1},
)

sources = files(
  'src/dump.c',
  'src/error.c',
  'src/hashtable.c',
  'src/hashtable_seed.c',
  'src/load.c',
  'src/memory.c',
  'src/pack_unpack.c',
  'src/strbuffer.c',
  'src/strconv.c',
  'src/utf.c',
  'src/value.c',
)
meson.override_dependency(
  'jansson',
  declare_dependency(
    link_with: static_library('jansson', sources, c_args: '-DHAVE_CONFIG_H', include_directories: 'src'),
    include_directories: include_directories('.', 'src'),
  ),
)
