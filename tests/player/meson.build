if not is_variable('session_dep')
  subdir_done()
endif

suites += {
  'session': {
    'sources': files('script.c', 'session.c', 'synth.c', 'toy.c'),
    'dependencies': [session_dep],
  },
}

if player_dep.found()
  suites += {
    'player': {
      'sources': files('canvas.c', 'devices.c', 'events.c', 'key_file.c', 'painter.c', 'toy.c'),
      'dependencies': [player_dep],
    },
  }
  toy = executable('tasline-toy', 'toy.c', 'toy_main.c', dependencies: [player_dep, tasline_dep])
  foreach script : ['flags', 'monkey', 'window', 'work']
    test('player-' + script, find_program(script + '.sh'), args: toy, env: test_env, timeout: 600)
  endforeach
endif
