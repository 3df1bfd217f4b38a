criterion_dep = dependency('criterion', required: tests_option)
if not criterion_dep.found()
  subdir_done()
endif

test_deps = [
  criterion_dep,
  tasline_private_dep,
  declare_dependency(include_directories: include_directories('.')),
]

# Each folder adds its Criterion programs to `suites`, as name: {sources, dependencies}.
suites = {}
foreach folder : ['base', 'state', 'history', 'movie', 'timeline', 'examples', 'bench']
  subdir(folder)
endforeach

foreach name, suite : suites
  program = executable(
    'test-' + name,
    suite['sources'],
    dependencies: test_deps + suite.get('dependencies', []),
  )
  test(name, program, timeout: 300)
endforeach
