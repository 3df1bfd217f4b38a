# The companion library. Where it has no loader, it still links, and refuses by name.
tasline_adopt_dep = dependency('', required: false)
libdw_dep = dependency('', required: false)
has_loader = false
if get_option('adopt').disabled()
  subdir_done()
endif

adopt_sources = files('failure.c')
adopt_deps = []
if host_machine.system() == 'linux'
  libdw_dep = dependency(
    'libdw',
    version: '>=0.176',
    required: get_option('adopt'),
    include_type: 'system',
  )
  if not libdw_dep.found()
    subdir_done()
  endif
  subdir('names')
  adopt_deps += [names_dep, dependency('threads'), cc.find_library('dl', required: false)]
  has_loader = cc.sizeof('void *') == 8 and cc.has_header_symbol('features.h', '__GLIBC__')
endif

if has_loader
  adopt_sources += files(
    'doctor/addresses.c',
    'doctor/doctor.c',
    'doctor/writes.c',
    'loader/bind.c',
    'loader/blocks.c',
    'loader/copy.c',
    'loader/hazards.c',
    'loader/hooks.c',
    'loader/module.c',
    'loader/objects.c',
    'loader/store.c',
  )
else
  adopt_sources += files('unsupported.c')
endif

libtasline_adopt = library(
  'tasline-adopt',
  adopt_sources,
  c_args: [
    '-DTAS_ADOPT_SYSTEM="@0@ on @1@"'.format(host_machine.system(), host_machine.cpu_family()),
    get_option('default_library') == 'static' ? [] : ['-DTAS_BUILDING_SHARED'],
  ],
  include_directories: private_include,
  dependencies: [tasline_dep, adopt_deps],
  gnu_symbol_visibility: 'hidden',
  version: meson.project_version(),
  install: true,
  install_rpath: host_machine.system() == 'linux' ? '$ORIGIN' : '',
)

import('pkgconfig').generate(
  libtasline_adopt,
  description: 'Rewinds a game that was never written for libtasline',
  requires: libtasline,
)

tasline_adopt_dep = declare_dependency(link_with: libtasline_adopt, dependencies: tasline_dep)
meson.override_dependency('tasline-adopt', tasline_adopt_dep)

# For tests, which link their own libtasline.
tasline_adopt_private_dep = declare_dependency(
  link_with: static_library(
    'tasline-adopt-private',
    objects: libtasline_adopt.extract_all_objects(recursive: true),
    build_by_default: false,
  ),
  dependencies: adopt_deps,
)
