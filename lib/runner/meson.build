lib_sources += files('check.c', 'detour.c', 'events.c', 'greenzone.c', 'marks.c', 'origin.c', 'runner.c', 'step.c')
