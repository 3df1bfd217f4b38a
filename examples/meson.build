math_dep = cc.find_library('m', required: false)
sdl2_dep = dependency('sdl2', required: examples_option, include_type: 'system')

subdir('minimal')
subdir('imgui')
subdir('adopt')
subdir('cli')
subdir('player')
subdir('libretro')

game_names = [
  'chunkgrid',
  'floodfill',
  'gameshow',
  'polering',
  'roundabout',
]

lua_dep = dependency(
  'lua5.4',
  'lua-5.4',
  'lua',
  version: ['>=5.4', '<5.5'],
  required: examples_option,
  include_type: 'system',
)
if lua_dep.found()
  game_names += 'lua'
endif

# A game's meson.build sets `rules`, the files that need no canvas (the rules and the bot), and
# `front`, the rest (empty if it cannot be built). It may set `game_deps`, and
# `front_deps` for the front alone. It gets tasline-NAME,
# and `games[NAME]`, a dependency on the rules alone, for tests and for builds without SDL.
games = {}
foreach name : game_names
  game_deps = []
  front_deps = []
  subdir(name)
  rules_deps = [game_headers_dep, game_deps]
  rules_dep = declare_dependency(
    link_with: static_library(name + '-rules', rules, dependencies: rules_deps),
    dependencies: rules_deps,
  )
  games += {name: rules_dep}
  if player_dep.found() and front.length() > 0
    examples += {
      name: executable(
        'tasline-' + name,
        front,
        dependencies: [rules_dep, front_deps, player_dep, tasline_dep],
        link_depends: player_scripts,
        install: true,
        install_rpath: get_option('prefix') / get_option('libdir'),
      ),
    }
  endif
endforeach
