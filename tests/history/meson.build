suites += {'history': {'sources': files('budget.c', 'dense.c', 'model.c', 'world.c')}}
