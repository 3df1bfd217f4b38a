if host_machine.system() != 'linux'
  subdir_done()
endif

injector_dep = declare_dependency(
  sources: 'injector.c',
  link_args: '-Wl,--wrap=realloc,--wrap=write,--wrap=fsync,--wrap=rename',
)
suites += {
  'faults': {
    'sources': files('../support/game.c', 'faults.c', 'scenario.c'),
    'dependencies': [injector_dep],
  },
  'limits': {'sources': match_simulator + files('../support/game.c', 'limits.c')},
}

threads_check = executable(
  'threads-check',
  'threads.c',
  match_simulator,
  include_directories: '..',
  dependencies: [tasline_private_dep, dependency('threads')],
)
test('threads', threads_check, env: test_env, timeout: 300)
