if host_machine.system() == 'windows'
  message('Leaving out the tasline tool, which needs POSIX files')
  subdir_done()
endif
zip_dep = dependency('libzip', version: '>=1.0', required: examples_option, include_type: 'system')
jansson_dep = dependency('jansson', version: '>=2.11', required: examples_option, include_type: 'system')
csv_dep = cc.find_library('csv', has_headers: 'csv.h', required: examples_option)
iconv_dep = dependency('iconv', required: examples_option)
if not (zip_dep.found() and jansson_dep.found() and csv_dep.found() and iconv_dep.found())
  subdir_done()
endif

cli_formats_deps = [tasline_dep.partial_dependency(includes: true), math_dep]
cli_formats_deps += [csv_dep, iconv_dep, jansson_dep, zip_dep]
cli_formats_dep = declare_dependency(
  link_with: static_library(
    'cli-formats',
    files(
      'batch.c',
      'bk2.c',
      'bk2_log.c',
      'columns.c',
      'csv_header.c',
      'csv_read.c',
      'csv_row.c',
      'csv_write.c',
      'encoding.c',
      'fm2.c',
      'guard.c',
      'import.c',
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

describe_dep = []
if is_variable('names_dep')
  describe_dep = declare_dependency(
    sources: files('describe.c'),
    compile_args: '-DHAVE_DESCRIBE',
    dependencies: names_dep,
  )
endif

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
    dependencies: [cli_formats_dep, describe_dep, tasline_dep],
    install: true,
    install_rpath: get_option('prefix') / get_option('libdir'),
  ),
}
install_man('tasline.1')
