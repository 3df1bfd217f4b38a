project(
  'libtasline',
  'c',
  version: '1.1.0',
  license: 'MIT',
  meson_version: '>=1.0.0',
  default_options: [
    'c_std=c11',
    'warning_level=3',
    'buildtype=debugoptimized',
    'default_library=both',
  ],
)

cc = meson.get_compiler('c')
xxhash_dep = dependency('libxxhash', version: '>=0.8.0')
zstd_dep = dependency('libzstd', version: '>=1.4.0')

# These hold the compiler to IEEE arithmetic, so that floats give the same bits everywhere.
if cc.get_argument_syntax() == 'msvc'
  float_args = ['/fp:precise']
  if cc.get_id() == 'clang-cl'
    float_args += ['/clang:-ffp-contract=off']
  endif
  strict_args = ['/utf-8', '-D_CRT_SECURE_NO_WARNINGS']
else
  float_args = ['-ffp-contract=off']
  if host_machine.cpu_family() == 'x86'
    float_args += ['-msse2', '-mfpmath=sse']
  elif host_machine.cpu_family() == 's390x'
    float_args += cc.get_supported_arguments('-fexcess-precision=fast')
  endif
  strict_args = [
    '-Wconversion',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wmissing-prototypes',
    '-Wvla',
    '-Wundef',
    '-Wpointer-arith',
    '-Wformat-security',
  ]
endif
add_project_arguments(float_args, strict_args, language: 'c')

# A game that embeds the library gets the library alone, unless it asks for more.
examples_option = get_option('examples').disable_auto_if(meson.is_subproject())
tests_option = get_option('tests').disable_auto_if(meson.is_subproject())

subdir('lib')

# Each example that can be built here adds its program, by name.
examples = {}
if examples_option.allowed()
  subdir('examples')
endif
if tests_option.allowed()
  subdir('tests')
endif
if get_option('docs').allowed()
  subdir('docs')
endif
