# These need no test framework, so .ci/platforms can build and run them for other targets.
node_args = ['-sNODERAWFS', '-sALLOW_MEMORY_GROWTH', '-sEXIT_RUNTIME']
platform_dep = declare_dependency(
  link_args: host_machine.system() == 'emscripten' ? node_args : [],
  compile_args: '-DGOLDEN="@0@/"'.format(golden_folder.replace('\\', '/')),
  include_directories: include_directories('..'),
)
platform_programs = []
# Those that tests/consumer links to the amalgamation too.
public_checks = {}

foreach name, check : {
  'arithmetic': ['arithmetic.c', tasline_dep],
  'files': ['files.c', tasline_private_dep],
  'golden': ['golden.c', tasline_dep],
  'kernels': ['../state/kernels_check.c', tasline_private_dep],
  'match': ['match.c', tasline_dep],
  'rewind': ['rewind.c', tasline_dep],
}
  program = executable('check-' + name, check[0], dependencies: [platform_dep, check[1]])
  test(
    'platform-' + name,
    program,
    suite: 'platforms',
    timeout: 300,
    workdir: meson.current_build_dir(),
  )
  platform_programs += program
  if name in ['arithmetic', 'golden', 'match', 'rewind']
    public_checks += {name: {'program': program}}
  endif
endforeach

# A program for each game, as their rules use the same names.
if examples_option.allowed()
  foreach name : ['chunkgrid', 'floodfill', 'gameshow', 'polering', 'roundabout']
    program = executable(
      'replay-' + name,
      'games/replay.c',
      'games' / name + '.c',
      dependencies: [platform_dep, games[name], tasline_dep],
    )
    golden = golden_folder / 'games' / name
    args = [golden + '.tasl', golden + '.txt']
    test('replay-' + name, program, args: args, suite: 'platforms', timeout: 300)
    public_checks += {name: {'program': program, 'args': args, 'dependencies': games[name]}}
    platform_programs += program
  endforeach
endif

if get_option('default_library') == 'both' and build_machine.system() == 'linux'
  test(
    'platform-exports',
    find_program('exports.sh'),
    args: libtasline.get_shared_lib().full_path(),
    depends: libtasline.get_shared_lib(),
    suite: 'platforms',
  )
endif

alias_target('platform-checks', platform_programs)
