# These tests count the library's work instead of timing it, so they link a build of their own in
# which each basic block, and each call on a range of bytes, reports to work.c.
counting_args = ['-fsanitize-coverage=trace-pc', '-U_FORTIFY_SOURCE']
if not cc.compiles('int main(void) { return 0; }', args: counting_args, name: 'counts basic blocks')
  subdir_done()
endif
foreach function : ['memcmp', 'memcpy', 'memmove', 'memset']
  counting_args += '-D@0@=counted_@0@'.format(function)
endforeach

counted_library = static_library(
  'tasline-counted',
  lib_sources,
  c_args: counting_args,
  include_directories: [public_include, private_include],
  dependencies: [xxhash_dep, zstd_dep],
  override_options: ['optimization=0', 'debug=false', 'b_coverage=false', 'b_sanitize=none'],
)
growth_tests = executable(
  'test-growth',
  files('autosave.c', 'blocks.c', 'branches.c', 'empty_structs.c', 'eviction.c', 'held_input.c', 'work.c'),
  include_directories: [public_include, private_include, include_directories('..')],
  link_with: counted_library,
  dependencies: [criterion_dep, xxhash_dep, zstd_dep],
)
test('growth', growth_tests, args: '--tap=-', env: test_env, timeout: 300)
