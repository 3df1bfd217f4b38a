lib_sources += files('arena.c', 'buffer.c', 'error.c', 'memory.c')
