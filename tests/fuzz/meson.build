# One for each parser, as name: {sources, seeds, dependencies}. Seeds are files.
fuzzers = {}
fuzzers += {'savestate': {'sources': files('savestate.c'), 'seeds': golden_savestates}}
fuzzers += {'schema': {'sources': files('schema.c')}}
if 'cli' in examples
  foreach name, seeds : {
    'fm2': files('seeds/text.fm2', 'seeds/binary.fm2'),
    'bk2': files('seeds/small.bk2', 'seeds/members.txt'),
    'csv': files('seeds/sheet.csv'),
  }
    fuzzers += {
      name: {'sources': files(name + '.c'), 'seeds': seeds, 'dependencies': cli_formats_dep},
    }
  endforeach
endif
fuzzers += {'movie': {'sources': files('movie.c'), 'seeds': golden_movies}}
fuzzers += {'journal': {'sources': files('movie.c'), 'seeds': golden_journals}}
fuzzers += {'timeline': {'sources': files('timeline.c'), 'seeds': golden_movies + golden_journals}}
fuzzers += {
  'packet': {'sources': files('packet.c'), 'seeds': files('seeds/hello.packet', 'seeds/welcome.packet', 'seeds/sync.packet')},
  'messages': {'sources': match_simulator + files('messages.c'), 'seeds': files('seeds/join.messages', 'seeds/desync.messages')},
  'match': {
    'sources': match_simulator + files('match.c'),
    'seeds': files('seeds/desync.script', 'seeds/late.script', 'seeds/resync.script'),
  },
}
if is_variable('floodfill_maps')
  fuzzers += {
    'tiled': {'sources': files('tiled.c'), 'seeds': floodfill_maps, 'dependencies': games['floodfill']},
  }
endif

# Elsewhere than in the build of .ci/sanitizers, a target just runs on its seeds, as a test.
has_libfuzzer = '-fsanitize-coverage' in ' '.join(get_option('c_args'))
drivers = {}
foreach name, sources : {'mutator': ['mutator.c', 'forge.c'], 'replay': 'replay.c'}
  drivers += {
    name: static_library(name, sources, dependencies: test_deps, build_by_default: false),
  }
endforeach

fuzz_runs = []
foreach name, fuzzer : fuzzers
  seeds = fuzzer.get('seeds', [])
  program = executable(
    'fuzzer-' + name,
    fuzzer['sources'],
    dependencies: [tasline_private_dep, fuzzer.get('dependencies', [])],
    include_directories: '..',
    link_whole: drivers[has_libfuzzer ? 'mutator' : 'replay'],
    link_args: has_libfuzzer ? ['-fsanitize=fuzzer'] : [],
  )
  if seeds.length() > 0
    test('seeds-' + name, program, args: seeds, env: test_env)
  endif
  if has_libfuzzer
    fuzz_runs += run_target('fuzz-' + name, command: [files('run'), program, seeds])
  endif
endforeach
if has_libfuzzer
  alias_target('fuzz', fuzz_runs)
endif
