suites += {
  'panels': {
    'sources': files('canvas.c', 'desk.c', 'editing.c', 'files.c', 'habits.c', 'monkey.c', 'toy.c', 'viewing.c'),
    'dependencies': [session_dep],
  },
}
