on_linux = host_machine.system() == 'linux'
libdw_dep = dependency(
  'libdw',
  version: '>=0.176',
  required: get_option('adopt').require(on_linux, error_message: 'tasline-adopt is for Linux'),
  include_type: 'system',
)
if not libdw_dep.found()
  subdir_done()
endif

subdir('names')

adopt_sources = files('doctor/addresses.c', 'doctor/doctor.c', 'doctor/writes.c')

libtasline_adopt = library(
  'tasline-adopt',
  adopt_sources,
  dependencies: [tasline_dep, names_dep, dependency('dl')],
  gnu_symbol_visibility: 'hidden',
  version: meson.project_version(),
  install: true,
)
adopt_dep = declare_dependency(link_with: libtasline_adopt, dependencies: tasline_dep)
