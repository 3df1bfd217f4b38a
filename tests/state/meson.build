suites += {'state': {'sources': files('block_test.c', 'diff_test.c', 'hash_test.c', 'restore_test.c')}}
suites += {
  'savestate': {
    'sources': files('savestate_test.c', 'savestate_file_test.c'),
    'dependencies': [declare_dependency(compile_args: '-DGOLDEN="@0@/"'.format(golden_folder))],
  },
}
suites += {'tracking': {'sources': files('tracking_test.c')}}
suites += {'heap': {'sources': files('heap_test.c', 'local_test.c')}}
