gameshow_tests = files(
  'choice.c',
  'hoop.c',
  'show.c',
  'studio.c',
  'typing.c',
)
suites += {'gameshow': {'sources': gameshow_tests, 'dependencies': [gameshow_rules_dep]}}
