suites += {'layout': {'sources': files('layout_test.c')}}
suites += {'container': {'sources': files('container_test.c', 'migration_test.c')}}

wraps = '-Wl,--wrap=write,--wrap=fsync,--wrap=rename'
if host_machine.system() == 'linux'
  suites += {
    'file': {'sources': files('file_test.c'), 'dependencies': [declare_dependency(link_args: wraps)]},
  }
endif
