doxygen = find_program('doxygen', required: get_option('docs'))
if not doxygen.found()
  subdir_done()
endif

# Doxygen Awesome, where it is installed.
theme = ''
foreach prefix : ['/usr', '/usr/local', get_option('prefix')]
  sheet = prefix / 'share' / 'doxygen-awesome-css' / 'doxygen-awesome.css'
  if import('fs').exists(sheet)
    theme = '"@0@"'.format(sheet)
  endif
endforeach

doxyfile = configure_file(
  input: 'Doxyfile.in',
  output: 'Doxyfile',
  configuration: {
    'VERSION': meson.project_version(),
    'ROOT': meson.project_source_root(),
    'THEME': theme,
    'OUTPUT': meson.current_build_dir(),
  },
)

inputs = custom_target(
  'inputs',
  output: 'inputs',
  command: [
    find_program('inputs.sh'),
    meson.project_source_root(),
    meson.current_build_dir() / 'sources.dox',
  ],
  capture: true,
  build_always_stale: true,
)

custom_target(
  'html',
  output: 'html',
  command: [doxygen, doxyfile],
  depends: inputs,
  build_always_stale: true,
  install: true,
  install_dir: get_option('datadir') / 'doc' / 'libtasline',
)
