on_linux = host_machine.system() == 'linux'
libdw_dep = dependency(
  'libdw',
  version: '>=0.176',
  required: get_option('adopt').require(on_linux, error_message: 'tasline-adopt is for Linux'),
  include_type: 'system',
)
if not libdw_dep.found()
  subdir_done()
endif

subdir('names')
