lib_sources += files('timeline.c')
