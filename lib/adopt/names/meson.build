# Private. The companion and `tasline describe` each link their own copy.
elfutils_deps = [libdw_dep, dependency('libelf', include_type: 'system')]
names_library = static_library(
  'tasline-names',
  files(
    '../failure.c',
    'debug_info.c',
    'describe.c',
    'elf_file.c',
    'field_names.c',
    'names.c',
    'pool.c',
    'shapes.c',
    'type_search.c',
    'variables.c',
  ),
  include_directories: [public_include, private_include],
  dependencies: elfutils_deps,
  gnu_symbol_visibility: 'hidden',
)
names_dep = declare_dependency(
  link_with: names_library,
  include_directories: private_include,
  dependencies: elfutils_deps,
)
