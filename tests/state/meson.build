
test('kernels', executable('kernels-check', 'kernels_check.c', dependencies: tasline_private_dep))
