suites += {
  'timeline': {
    'sources': files(
      '../support/game.c',
      'check.c',
      'editing.c',
      'failures.c',
      'manual.c',
      'model.c',
      'seeking.c',
      'spacing.c',
    ),
  },
  'timeline-files': {
    'sources': files(
      '../support/game.c',
      '../support/movie_reference.c',
      'conversion.c',
      'files.c',
      'files_model.c',
      'golden.c',
      'journal.c',
      'verifying.c',
    ),
    'dependencies': [declare_dependency(compile_args: '-DGOLDEN="@0@/"'.format(golden_folder))],
  },
}
