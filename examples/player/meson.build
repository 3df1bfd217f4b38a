# GCC's -Wshadow would forbid `canvas *canvas`. Clang's allows it, and checks the rest.
shadow_args = cc.get_id() == 'gcc' ? ['-Wno-shadow'] : []

# For all that includes "player/game.h".
game_headers_dep = declare_dependency(
  compile_args: shadow_args,
  include_directories: include_directories('..'),
  dependencies: [tasline_dep.partial_dependency(includes: true), math_dep],
)

subdir('panels')

# The player less its window. It needs no SDL, unless the panels are drawn.
session_dep = declare_dependency(
  link_with: static_library(
    'player-session',
    files(
      'advance.c',
      'autosave.c',
      'branch_copy.c',
      'color.c',
      'commands.c',
      'controls.c',
      'disk.c',
      'formatted_text.c',
      'keeper.c',
      'keymap.c',
      'latches.c',
      'loading.c',
      'options.c',
      'script.c',
      'seeking.c',
      'session.c',
      'slots.c',
      'synth.c',
      'view.c',
    ),
    panels_sources,
    dependencies: game_headers_dep,
  ),
  dependencies: game_headers_dep,
)

player_scripts = []
if host_machine.system() == 'emscripten'
  subdir('web')
  subdir_done()
endif

player_dep = dependency('', required: false)
net_dep = player_dep
window_deps = [xxhash_dep]
foreach name, version : {
  'sdl2': '>=2.0.18',
  'SDL2_ttf': '>=2.0.18',
  'SDL2_image': '>=2.0',
  'fontconfig': '>=2.12',
  'inih': '>=50',
}
  found = dependency(name, version: version, required: examples_option, include_type: 'system')
  if not found.found()
    subdir_done()
  endif
  window_deps += found
endforeach

player_dep = declare_dependency(
  link_with: static_library(
    'player',
    files(
      'sdl/devices.c',
      'sdl/easel.c',
      'sdl/events.c',
      'sdl/ffmpeg.c',
      'sdl/fonts.c',
      'sdl/key_file.c',
      'sdl/key_names.c',
      'sdl/lettering.c',
      'sdl/main.c',
      'sdl/mesh.c',
      'sdl/painter.c',
      'sdl/renderer.c',
      'sdl/screenshot.c',
      'sdl/shapes.c',
      'sdl/speaker.c',
      'sdl/text.c',
      'sdl/video.c',
      'sdl/window.c',
    ),
    dependencies: [session_dep, window_deps],
  ),
  dependencies: [session_dep, window_deps],
)

subdir('net')
