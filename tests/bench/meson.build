# Recorded traces are too large for the repository. They are used where they lie beside it.
trace_folder = meson.project_source_root() / '..' / 'shared' / 'traces'

bench_deps = [xxhash_dep, zstd_dep, cc.find_library('m', required: false)]
bench_library = static_library(
  'bench',
  'contender_copies.c',
  'contender_runs.c',
  'contender_tasline.c',
  'contender_zstd.c',
  'contest.c',
  'failure.c',
  'flat.c',
  'measure.c',
  'reference.c',
  'store.c',
  'timing.c',
  'trace_file.c',
  'workload_generated.c',
  'workload_trace.c',
  c_args: '-D_POSIX_C_SOURCE=200809L',
  include_directories: public_include,
  dependencies: bench_deps,
)
bench_dep = declare_dependency(link_with: bench_library, dependencies: bench_deps)

bench = executable(
  'bench',
  'main.c',
  'options.c',
  'report.c',
  'targets.c',
  dependencies: [bench_dep, tasline_dep],
)
benchmark('history', bench, args: ['--traces', trace_folder], timeout: 0, verbose: true)
test('bench-smoke', bench, args: ['--frames', '60', '--passes', '1'], timeout: 300)

suites += {
  'bench': {
    'sources': files('test_bench.c'),
    'dependencies': [
      bench_dep,
      declare_dependency(
        compile_args: [
          '-DTRACE_FOLDER="@0@"'.format(trace_folder),
          '-DSCRATCH_FOLDER="@0@"'.format(meson.current_build_dir().replace('\\', '/')),
        ],
      ),
    ],
  },
}
