match_simulator = files('brawl.c', 'simulator.c')
suites += {
  'match': {
    'sources': match_simulator + files(
      'course.c',
      'desync.c',
      'distance.c',
      'joining.c',
      'manual.c',
      'packets.c',
      'transfer.c',
      'returning.c',
      'rollback.c',
      'stalls.c',
    ),
  },
  'match-failures': {'sources': match_simulator + files('failures.c')},
  'match-seeds': {'sources': match_simulator + files('seeds.c')},
}

executable(
  'match-figures',
  match_simulator + files('course.c', 'figures.c'),
  dependencies: tasline_dep,
  include_directories: '..',
)
