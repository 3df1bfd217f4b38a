lib_sources = []
foreach layer : ['base', 'state', 'history', 'movie', 'runner', 'timeline']
  subdir(layer)
endforeach

public_include = include_directories('../include')
private_include = include_directories('.')

libtasline = library(
  'tasline',
  lib_sources,
  include_directories: [public_include, private_include],
  dependencies: [xxhash_dep, zstd_dep],
  gnu_symbol_visibility: 'hidden',
  version: meson.project_version(),
  install: true,
)
tasline_dep = declare_dependency(link_with: libtasline, include_directories: public_include)

# For tests that reach the private headers.
tasline_private_dep = declare_dependency(
  link_with: static_library('tasline-private', objects: libtasline.extract_all_objects(recursive: true)),
  include_directories: [public_include, private_include],
  dependencies: [xxhash_dep, zstd_dep],
)
