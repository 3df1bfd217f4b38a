suites += {'history': {'sources': files('budget.c', 'model.c', 'world.c')}}
