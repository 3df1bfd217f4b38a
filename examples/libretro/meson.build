# examples/play and tests/run unpack libretro.h, a core and a ROM here.
libretro_folder = meson.project_build_root() / 'libretro'
libretro_dep = dependency('', required: false)
foreach folder : [libretro_folder, '/usr/include/libretro-common']
  if not libretro_dep.found() and import('fs').exists(folder / 'libretro.h')
    libretro_dep = declare_dependency(compile_args: ['-isystem', folder])
  endif
endforeach
if meson.is_cross_build() or not libretro_dep.found() or not tasline_adopt_dep.found()
  message('Leaving out the libretro host, which needs a native build, libretro.h and tasline-adopt')
  subdir_done()
endif

libretro_host_deps = [
  tasline_dep.partial_dependency(includes: true),
  libretro_dep,
  xxhash_dep,
  cc.find_library('dl', required: false),
]
if 'address' in get_option('b_sanitize')
  # A core may throw, and ASan finds the C++ runtime only if it is there from the start.
  libretro_host_deps += declare_dependency(
    link_args: ['-Wl,--push-state,--no-as-needed,-l:libstdc++.so.6,--pop-state'],
  )
endif
libretro_host = static_library(
  'libretro-host',
  files(
    'core.c',
    'environment.c',
    'host.c',
    'import.c',
    'output.c',
    'picture.c',
    'probe.c',
    'rom.c',
    'trial.c',
    'world.c',
  ),
  dependencies: libretro_host_deps,
)

# For tests, which link their own libtasline.
libretro_host_dep = declare_dependency(
  link_with: libretro_host,
  include_directories: include_directories('..'),
  dependencies: [libretro_host_deps, tasline_adopt_private_dep],
)

png_dep = dependency('libpng', version: '>=1.6', required: examples_option, include_type: 'system')
if png_dep.found() and player_dep.found()
  examples += {
    'libretro': executable(
      'tasline-libretro',
      files('console.c', 'main.c', 'verify.c'),
      link_with: libretro_host,
      dependencies: [libretro_host_deps, player_dep, tasline_adopt_dep, png_dep],
      install: true,
      install_rpath: get_option('prefix') / get_option('libdir'),
    ),
  }
endif
