if not is_variable('session_dep')
  subdir_done()
endif

if player_dep.found()
  toy = executable('tasline-toy', 'toy.c', 'toy_main.c', dependencies: [player_dep, tasline_dep])
endif
