if host_machine.system() == 'windows'
  message('Leaving out the tasline tool, which needs POSIX files')
  subdir_done()
endif
zip_dep = dependency('libzip', version: '>=1.0', required: examples_option, include_type: 'system')
if not zip_dep.found()
  subdir_done()
endif

cli_formats_deps = [tasline_dep.partial_dependency(includes: true), zip_dep, math_dep]
cli_formats_dep = declare_dependency(
  link_with: static_library(
    'cli-formats',
    files(
      'batch.c',
      'bk2.c',
      'bk2_log.c',
      'cells.c',
      'columns.c',
      'columns_nested.c',
      'credits.c',
      'csv_header.c',
      'csv_read.c',
      'csv_write.c',
      'encoding.c',
      'fm2.c',
      'member.c',
      'number.c',
      'numeral.c',
      'report.c',
      'span.c',
    ),
    dependencies: cli_formats_deps,
  ),
  include_directories: include_directories('..'),
  dependencies: cli_formats_deps,
)

examples += {
  'cli': executable(
    'tasline',
    files(
      'convert.c',
      'diff.c',
      'disk.c',
      'document.c',
      'dump.c',
      'info.c',
      'main.c',
      'print.c',
      'verify.c',
    ),
    c_args: '-DTOOL_VERSION="@0@"'.format(meson.project_version()),
    dependencies: [cli_formats_dep, tasline_dep],
    install: true,
    install_rpath: get_option('prefix') / get_option('libdir'),
  ),
}
install_man('tasline.1')
