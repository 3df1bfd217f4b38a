# The library for builds other than Meson's: as two plain files, and as a CMake package.
amalgamation = custom_target(
  'amalgamation',
  input: lib_sources,
  output: ['tasline.c', 'tasline.h'],
  depfile: 'tasline.d',
  command: [find_program('amalgamate.py'), '@OUTDIR@', '@DEPFILE@', '@INPUT@'],
)

fs = import('fs')
libdir = get_option('prefix') / get_option('libdir')
built = get_option('default_library')
import_library = cc.get_argument_syntax() == 'msvc' ? 'tasline.lib' : 'libtasline.dll.a'
cmake_facts = {
  'version': meson.project_version(),
  'pointer_size': cc.sizeof('void *'),
  'libdir': libdir,
  'includedir': get_option('prefix') / get_option('includedir'),
  'import_library': libdir / import_library,
  'shared': '',
  'static': '',
}
if built != 'static'
  file = built == 'both' ? libtasline.get_shared_lib() : libtasline
  folder = host_machine.system() == 'windows' ? get_option('prefix') / get_option('bindir') : libdir
  cmake_facts += {'shared': folder / fs.name(file.full_path())}
endif
if built != 'shared'
  file = built == 'both' ? libtasline.get_static_lib() : libtasline
  cmake_facts += {'static': libdir / fs.name(file.full_path())}
endif

# Meson puts what it built from a wrap inside the static library.
needed = []
foreach name, found : {'xxhash': xxhash_dep, 'zstd': zstd_dep}
  needed += found.type_name() == 'internal' ? [] : [name]
endforeach
cmake_facts += {'needed': ' '.join(needed)}

foreach name : ['tasline-config.cmake', 'tasline-config-version.cmake']
  configure_file(
    input: name + '.in',
    output: name,
    configuration: cmake_facts,
    install_dir: get_option('libdir') / 'cmake/tasline',
  )
endforeach
