lib_sources += files('random.c', 'trigonometry.c')
