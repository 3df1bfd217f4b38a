# How the library looks from outside. Sanitizers would add nothing here.
if meson.is_cross_build() or host_machine.system() != 'linux' or get_option('b_sanitize') != 'none'
  subdir_done()
endif

consumer_env = {'CC': ' '.join(cc.cmd_array())}
foreach script : ['headers', 'installed', 'subproject']
  suite = script == 'headers' ? 'consumer' : 'rebuilds'
  test(script, find_program(script + '.sh'), env: consumer_env, suite: suite, timeout: 300)
endforeach

# The golden files and pinned hashes again, from tasline.c and tasline.h.
amalgamated_dep = declare_dependency(
  link_with: static_library(
    'amalgamated',
    amalgamation,
    dependencies: [xxhash_dep, zstd_dep],
    override_options: ['optimization=0', 'debug=false'],
    build_by_default: false,
  ),
)
foreach name, check : public_checks
  program = executable(
    'amalgamated-' + name,
    objects: check['program'].extract_all_objects(recursive: false),
    dependencies: [check.get('dependencies', []), amalgamated_dep],
    build_by_default: false,
  )
  test(
    'amalgamated-' + name,
    program,
    args: check.get('args', []),
    suite: 'amalgamation',
    timeout: 300,
    workdir: meson.current_build_dir(),
  )
endforeach
