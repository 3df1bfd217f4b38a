suites += {
  'timeline': {
    'sources': files(
      '../support/game.c',
      'check.c',
      'editing.c',
      'failures.c',
      'files.c',
      'manual.c',
      'model.c',
      'seeking.c',
    ),
  },
}
