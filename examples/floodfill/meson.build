rules = files('blocks.c', 'bot.c', 'flood.c', 'rules.c', 'walking.c')
front = []

# The rules need no JSON: a movie or a savestate brings its levels.
jansson_dep = dependency('jansson', version: '>=2.11', required: examples_option, include_type: 'system')
if not jansson_dep.found()
  subdir_done()
endif

floodfill_maps = files(
  'levels/1-first-light.tmj',
  'levels/2-chimneys.tmj',
  'levels/3-courtyard.tmj',
  'levels/4-four-roofs.tmj',
  'levels/5-switchback.tmj',
  'levels/6-observatory.tmj',
)
embedded_maps = custom_target(
  input: floodfill_maps,
  output: 'maps.c',
  command: [find_program('embed.py'), '@OUTPUT@', '@INPUT@'],
)
game_deps += declare_dependency(
  link_with: static_library(
    'floodfill-levels',
    files('levels.c', 'tiled.c'),
    embedded_maps,
    dependencies: [game_headers_dep, jansson_dep],
  ),
  dependencies: jansson_dep,
)
if net_dep.found()
  floodfill_front = files('draw.c', 'draw_board.c', 'draw_figures.c', 'game.c')
  front = floodfill_front + files('main.c')
  front_deps += net_dep
endif
