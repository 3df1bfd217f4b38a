lib_sources += files(
  'check.c',
  'detour.c',
  'events.c',
  'greenzone.c',
  'lag_log.c',
  'origin.c',
  'runner.c',
  'spacing.c',
  'step.c',
)
