lib_sources = []
foreach layer : ['base', 'shadow', 'state', 'history', 'movie', 'runner', 'timeline', 'match', 'math']
  subdir(layer)
endforeach

public_include = include_directories('../include')
private_include = include_directories('.')

# MinGW keeps thread-local variables in libgcc, whose DLL a game would otherwise have to ship.
runtime_args = host_machine.system() == 'windows' and cc.get_id() == 'gcc' ? ['-static-libgcc'] : []

libtasline = library(
  'tasline',
  lib_sources,
  c_args: get_option('default_library') == 'static' ? [] : ['-DTAS_BUILDING_SHARED'],
  include_directories: [public_include, private_include],
  dependencies: [xxhash_dep, zstd_dep],
  link_args: runtime_args,
  gnu_symbol_visibility: 'hidden',
  version: meson.project_version(),
  install: true,
)
install_subdir('../include/tasline', install_dir: get_option('includedir'))

import('pkgconfig').generate(
  libtasline,
  description: 'Savestates, rewind, replays, a TAS timeline and rollback netplay for games',
)

tasline_dep = declare_dependency(link_with: libtasline, include_directories: public_include)
meson.override_dependency('tasline', tasline_dep)

# For tests that reach the private headers.
tasline_private_dep = declare_dependency(
  link_with: static_library(
    'tasline-private',
    objects: libtasline.extract_all_objects(recursive: true),
    build_by_default: false,
  ),
  include_directories: [public_include, private_include],
  dependencies: [xxhash_dep, zstd_dep],
)

subdir('package')
subdir('adopt')
