# How the library looks from outside. Sanitizers would add nothing here.
if meson.is_cross_build() or host_machine.system() != 'linux' or get_option('b_sanitize') != 'none'
  subdir_done()
endif

consumer_env = {'CC': ' '.join(cc.cmd_array())}
foreach script : ['headers', 'installed', 'subproject']
  test(script, find_program(script + '.sh'), env: consumer_env, suite: 'consumer', timeout: 300)
endforeach
