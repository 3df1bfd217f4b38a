if not has_loader or not sdl2_dep.found()
  subdir_done()
endif
chipmunk_dep = cc.find_library('chipmunk', has_headers: 'chipmunk/chipmunk.h', required: examples_option)
if not chipmunk_dep.found()
  subdir_done()
endif

# Debug information gives its globals names. A sanitizer would put gaps between them.
toy_module = shared_module(
  'toy',
  'toy.c',
  name_prefix: '',
  c_args: '-g',
  dependencies: [chipmunk_dep, math_dep, sdl2_dep],
  override_options: ['b_sanitize=none'],
)
toy_host_dep = declare_dependency(
  compile_args: '-DTOY_PATH="@0@"'.format(toy_module.full_path()),
  dependencies: sdl2_dep,
)
examples += {
  'adopt': executable(
    'adopt',
    'main.c',
    dependencies: [toy_host_dep, tasline_adopt_dep],
    link_depends: toy_module,
  ),
}
