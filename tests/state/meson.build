
test('kernels', executable('kernels-check', 'kernels_check.c', dependencies: tasline_private_dep))
suites += {'state': {'sources': files('block_test.c', 'diff_test.c', 'hash_test.c', 'restore_test.c')}}
