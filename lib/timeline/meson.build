lib_sources += files(
  'futures.c',
  'hashing.c',
  'keyframes.c',
  'load.c',
  'save.c',
  'timeline.c',
  'verify.c',
)
