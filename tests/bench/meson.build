# Recorded traces are too large for the repository. They are used where they lie beside it.
trace_folder = meson.project_source_root() / '..' / 'shared' / 'traces'

bench_deps = [
  tasline_private_dep.partial_dependency(includes: true),
  xxhash_dep,
  zstd_dep,
  cc.find_library('m', required: false),
]
bench_args = ['-D_POSIX_C_SOURCE=200809L']
bench_sources = []

# Chipmunk2D has no allocator hook, so the linker sends its calls to workload_chipmunk.c.
chipmunk_dep = cc.find_library('chipmunk', has_headers: 'chipmunk/chipmunk.h', static: true, required: false)
wrap_allocator = '-Wl,--wrap=calloc,--wrap=realloc,--wrap=free'
if chipmunk_dep.found() and host_machine.system() == 'linux'
  bench_deps = [chipmunk_dep, dependency('threads'), declare_dependency(link_args: wrap_allocator)] + bench_deps
  bench_args += '-DHAVE_CHIPMUNK'
  bench_sources += 'workload_chipmunk.c'
endif

bench_dep = declare_dependency(
  link_with: static_library(
    'bench',
    bench_sources,
    'command.c',
    'contender_prefix.c',
    'contender_runs.c',
    'contender_tasline.c',
    'contender_zstd.c',
    'contest.c',
    'deferred.c',
    'failure.c',
    'flat.c',
    'options.c',
    'reference.c',
    'ring.c',
    'scenario.c',
    'scenario_budget.c',
    'scenario_copies.c',
    'scenario_history.c',
    'scenario_match.c',
    'scenario_timeline.c',
    'scenario_tracking.c',
    'session.c',
    'store.c',
    'table.c',
    'targets.c',
    'timing.c',
    'trace_file.c',
    'workload_churn.c',
    'workload_generated.c',
    'workload_trace.c',
    c_args: bench_args,
    dependencies: bench_deps,
  ),
  dependencies: bench_deps,
)

# bench-NAME is an example game's own program, with the benchmark in the player's place.
foreach name, rules_dep : get_variable('games', {})
  if name in examples
    program = executable(
      'bench-' + name,
      'game_main.c',
      objects: examples[name].extract_all_objects(recursive: false),
      dependencies: [bench_dep, tasline_private_dep, rules_dep, player_dep],
    )
    in_place = name == 'lua' ? ['--in-place'] : []
    benchmark(name, program, args: ['--scenarios', 'history', in_place], timeout: 0, verbose: true)
  endif
endforeach

bench = executable('bench', 'main.c', dependencies: [bench_dep, tasline_private_dep])
benchmark('bench', bench, args: ['--traces', trace_folder], timeout: 0, verbose: true)
test('bench-scenarios', bench, args: ['--passes', '1', '--frames', '60', 'town', 'queue'], timeout: 300)
test('bench-workloads', bench, args: ['--passes', '1', '--frames', '12', '--scenarios', 'history,timeline'], timeout: 300)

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
