subdir('golden')
subdir('platforms')

criterion_dep = dependency('criterion', required: tests_option)
if not criterion_dep.found()
  subdir_done()
endif

test_deps = [
  criterion_dep,
  tasline_private_dep,
  declare_dependency(include_directories: include_directories('.')),
]

# Criterion ignores how a worker exits once its test has passed, unless it is by a signal. So a
# leak fails a suite only if the sanitizer aborts.
test_env = environment()
test_env.prepend('ASAN_OPTIONS', 'abort_on_error=1', separator: ':')
test_env.prepend('UBSAN_OPTIONS', 'halt_on_error=1:print_stacktrace=1', separator: ':')

# Each folder adds its Criterion programs to `suites`, as name: {sources, dependencies, depends}.
suites = {}
foreach folder : ['base', 'state', 'history', 'movie', 'timeline', 'match', 'math', 'names', 'adopt', 'faults', 'growth', 'clients', 'examples', 'player', 'bench']
  subdir(folder)
endforeach

foreach name, suite : suites
  program = executable(
    'test-' + name,
    suite['sources'],
    dependencies: test_deps + suite.get('dependencies', []),
  )
  test(
    name,
    program,
    args: '--tap=-',
    depends: suite.get('depends', []),
    env: test_env,
    timeout: 300,
  )
endforeach

subdir('consumer')
subdir('docs')
subdir('fuzz')
