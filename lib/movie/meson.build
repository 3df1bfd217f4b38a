lib_sources += files('log.c', 'movie.c', 'rope.c')
