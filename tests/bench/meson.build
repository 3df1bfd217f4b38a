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

chipmunk_dep = cc.find_library('chipmunk', has_headers: 'chipmunk/chipmunk.h', required: false)
if chipmunk_dep.found()
  bench_deps += chipmunk_dep
  bench_args += '-DHAVE_CHIPMUNK'
  bench_sources += 'chipmunk.c'
endif
if is_variable('libretro_host_dep')
  bench_deps += libretro_host_dep
  bench_args += '-DNES_FOLDER="@0@"'.format(libretro_folder)
endif

bench_library = static_library(
  'bench',
  bench_sources,
  'contender_copies.c',
  'contender_runs.c',
  'contender_tasline.c',
  'contender_zstd.c',
  'contest.c',
  'failure.c',
  'flat.c',
  'measure.c',
  'programs.c',
  'reference.c',
  'running.c',
  'store.c',
  'timing.c',
  'trace_file.c',
  'workload_generated.c',
  'workload_trace.c',
  c_args: bench_args + get_variable('shadow_args', []),
  include_directories: include_directories('../../examples'),
  dependencies: bench_deps,
)
bench_dep = declare_dependency(link_with: bench_library, dependencies: bench_deps)

command_dep = declare_dependency(
  link_with: static_library(
    'bench-command',
    'command.c',
    'options.c',
    'ratio.c',
    'report.c',
    'scenario.c',
    'scenario_match.c',
    'scenario_scale.c',
    'scenario_seek.c',
    'scenario_timeline.c',
    'scenario_tracking.c',
    'targets.c',
    dependencies: bench_dep,
  ),
  dependencies: [bench_dep, tasline_private_dep],
)

# bench-NAME is an example game's own program, with the benchmark in the player's place.
foreach name, rules_dep : get_variable('games', {})
  if name in examples
    program = executable(
      'bench-' + name,
      'game_main.c',
      objects: examples[name].extract_all_objects(recursive: false),
      dependencies: [command_dep, rules_dep, player_dep],
    )
    benchmark(name, program, args: name, timeout: 0, verbose: true)
    if name == 'lua'
      benchmark('lua-replay', program, args: ['--scenarios', 'replay', name], timeout: 0, verbose: true)
    endif
  endif
endforeach

bench = executable('bench', 'main.c', dependencies: command_dep)
benchmark('history', bench, args: ['--traces', trace_folder], timeout: 0, verbose: true)
scenarios = ['--scenarios', 'timeline,match,replay,tracking,scale']
benchmark('scenarios', bench, args: scenarios + ['--traces', trace_folder], timeout: 0, verbose: true)
test(
  'bench-scenarios',
  bench,
  args: scenarios + ['--frames', '60', '--passes', '1'],
  env: {'LSAN_OPTIONS': 'suppressions=' + meson.current_source_dir() / '../support/nestopia.supp'},
  timeout: 300,
)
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
