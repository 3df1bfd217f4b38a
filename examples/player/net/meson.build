enet_dep = dependency('libenet', version: '>=1.3.14', required: examples_option, include_type: 'system')
if not enet_dep.found()
  subdir_done()
endif

net_dep = declare_dependency(
  link_with: static_library(
    'player-net',
    files('address.c', 'flags.c', 'hud.c', 'line.c', 'main.c', 'netplay.c', 'referee.c', 'screen.c'),
    dependencies: [player_dep, enet_dep],
  ),
  dependencies: [player_dep, enet_dep],
)
