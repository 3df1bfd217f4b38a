lib_sources += files('hashing.c', 'keyframes.c', 'load.c', 'save.c', 'timeline.c')
