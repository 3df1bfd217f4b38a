gameshow_tests = files(
  'boss.c',
  'choice.c',
  'duck.c',
  'duel.c',
  'hoop.c',
  'reels.c',
  'show.c',
  'studio.c',
  'typing.c',
)
suites += {'gameshow': {'sources': gameshow_tests, 'dependencies': [games['gameshow']]}}
