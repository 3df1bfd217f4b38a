suites += {
  'chunkgrid': {'sources': files('grid.c', 'rules.c'), 'dependencies': [games['chunkgrid']]},
}
