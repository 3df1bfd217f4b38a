games = get_variable('games', {})

test('readme', find_program('readme.sh'))
test('tally', find_program('tally.sh'))

if 'minimal' in examples
  suites += {'minimal': {'sources': files('minimal.c'), 'dependencies': [sdl2_dep]}}
endif

if is_variable('imgui_panel_dep')
  subdir('imgui')
endif

if 'adopt' in examples
  suites += {
    'adopt-example': {
      'sources': files('adopt.c'),
      'dependencies': [toy_host_dep, tasline_adopt_private_dep],
      'depends': [toy_module],
    },
  }
endif

if 'libretro' in examples and has_loader
  toy_core = shared_module(
    'toy-core',
    'toy_core.c',
    dependencies: libretro_dep,
    override_options: 'b_sanitize=none', # red zones would lie among its adopted globals
  )
  toy_core_dep = declare_dependency(compile_args: '-DTOY_CORE="@0@"'.format(toy_core.full_path()))
  suites += {
    'libretro': {
      'sources': files('libretro.c'),
      'dependencies': [libretro_host_dep, toy_core_dep],
      'depends': [toy_core],
    },
  }
endif

test(
  'nes',
  find_program('nes.sh'),
  args: [examples.get('libretro', ''), meson.project_build_root() / 'libretro'],
  env: test_env,
  timeout: 300,
)

if 'cli' in examples
  suites += {'cli-formats': {'sources': files('cli_formats.c'), 'dependencies': [cli_formats_dep]}}
  long_movie = executable('long-movie', 'long_movie.c', dependencies: tasline_dep)
  test('cli', find_program('cli.sh'), args: [examples['cli'], long_movie], env: test_env, timeout: 300)
  if is_variable('names_dep')
    test('cli-describe', find_program('cli_describe.sh'), args: examples['cli'], env: test_env)
  endif
  test('cli-movies', find_program('cli_movies.sh'), args: examples['cli'], env: test_env)
endif

if 'gameshow' in examples
  subdir('gameshow')
endif

if is_variable('session_dep')
  subdir('panels')
endif

if 'lua' in games
  suites += {'lua': {'sources': files('lua.c'), 'dependencies': [games['lua']]}}
endif
if 'lua' in examples
  test('lua-movies', find_program('lua.sh'), args: examples['lua'], env: test_env, timeout: 300)
endif

if 'polering' in examples
  suites += {
    'polering': {
      'sources': [files('polering.c', 'polering_window.c'), polering_drawing],
      'dependencies': [games['polering'], player_dep],
    },
  }
endif

if 'roundabout' in examples
  suites += {
    'roundabout': {
      'sources': [files('roundabout.c', 'roundabout_picture.c'), roundabout_drawing],
      'dependencies': [games['roundabout'], player_dep],
    },
  }
endif

# The games whose bots can play for ever.
foreach name : [
  'chunkgrid',
  'floodfill',
  'polering',
  'roundabout',
]
  if name in examples
    test(name + '-demo', find_program('games.sh'), args: examples[name], env: test_env, timeout: 1800)
  endif
endforeach

if 'chunkgrid' in games
  subdir('chunkgrid')
endif
if is_variable('floodfill_maps')
  subdir('floodfill')
endif

if 'floodfill' in examples and 'cli' in examples
  drifter = executable('drifter', 'drifter.c', dependencies: [net_dep, tasline_dep])
  test(
    'netplay',
    find_program('netplay.sh'),
    args: [examples['floodfill'], drifter, examples['cli']],
    env: test_env,
    timeout: 600,
  )
endif
