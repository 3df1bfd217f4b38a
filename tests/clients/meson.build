# Programs as users write them, from the public headers alone.
suites += {
  'spine': {
    'sources': files('spine.c'),
    'dependencies': [
      declare_dependency(compile_args: '-DPROJECT_VERSION="@0@"'.format(meson.project_version())),
    ],
  },
}
test('ggpo-port', executable('ggpo-port', 'ggpo_port.c', dependencies: tasline_dep), suite: 'clients')

# The clients of release 1.0.0 stay as they were: that they still pass is the first promise.
test('clients-unchanged', find_program('unchanged.sh'), suite: 'clients')

# Neither Python nor another compiler's C++ would bring the sanitizers' runtime.
if meson.is_cross_build() or get_option('b_sanitize') != 'none'
  subdir_done()
endif

if add_languages('cpp', native: false, required: false)
  dungeon = executable(
    'dungeon',
    'dungeon.cpp',
    cpp_args: meson.get_compiler('cpp').get_supported_arguments('-Wconversion', '-Wold-style-cast'),
    dependencies: tasline_dep,
    override_options: ['cpp_std=c++17', 'optimization=0'],
  )
  test('dungeon', dungeon, suite: 'clients')
endif

if get_option('default_library') != 'static'
  shared = get_option('default_library') == 'both' ? libtasline.get_shared_lib() : libtasline
  foreach script : ['lander', 'null_arguments']
    test(
      script.replace('_', '-'),
      find_program(script + '.py'),
      args: shared,
      env: {'PYTHONDONTWRITEBYTECODE': '1'},
      suite: 'clients',
    )
  endforeach
endif
