suites += {
  'history': {'sources': files('budget.c', 'costs.c', 'model.c', 'sealing.c', 'world.c')},
}
