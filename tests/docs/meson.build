test('code-blocks', find_program('code_blocks.py'))
test('links', find_program('links.py'))
test(
  'getting-started',
  executable('getting-started', 'getting_started.c', dependencies: tasline_dep),
  args: meson.current_build_dir() / 'walk.tasl',
)
test('emulator', executable('emulator', 'emulator.c', dependencies: tasline_dep))
