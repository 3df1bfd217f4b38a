if sdl2_dep.found()
  examples += {'minimal': executable('minimal', 'main.c', dependencies: [tasline_dep, sdl2_dep])}
endif
