lib_sources += files('arena.c', 'buffer.c', 'error.c', 'memory.c')
lib_sources += files('layout.c', 'layout_pack.c', 'layout_runs.c')
