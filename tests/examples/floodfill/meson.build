levels_folder = meson.project_source_root() / 'examples/floodfill/levels'
suites += {
  'floodfill': {
    'sources': files('flood.c', 'rules.c', 'tiled.c'),
    'dependencies': [
      games['floodfill'],
      declare_dependency(compile_args: '-DLEVELS="@0@"'.format(levels_folder)),
    ],
  },
}

if 'floodfill' in examples
  suites += {
    'floodfill-keys': {
      'sources': [files('keys.c'), floodfill_front],
      'dependencies': [games['floodfill'], player_dep],
    },
  }
endif
