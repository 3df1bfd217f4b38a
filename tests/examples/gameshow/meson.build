gameshow_tests = files(
  'boss.c',
  'choice.c',
  'duck.c',
  'duel.c',
  'hoop.c',
  'picture.c',
  'reels.c',
  'show.c',
  'studio.c',
  'typing.c',
)
suites += {
  'gameshow': {
    'sources': [gameshow_tests, gameshow_drawing],
    'dependencies': [games['gameshow'], player_dep],
  },
}

foreach name : ['flags', 'tutorial']
  test(
    'gameshow-' + name,
    find_program(name + '.sh'),
    args: examples['gameshow'],
    env: test_env,
    timeout: 300,
  )
endforeach
