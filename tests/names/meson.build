if not has_loader or meson.is_cross_build() or not add_languages('cpp', native: false, required: tests_option)
  subdir_done()
endif

# The same sources, as different builds leave them.
zoo_sources = files('keeper.c', 'zoo.c')
zoo_builds = {
  'dwarf5': [zoo_sources, ['-gdwarf-5', '-O2'], []],
  'dwarf2': [zoo_sources, ['-gdwarf-2', '-O0'], ['-Wl,--compress-debug-sections=zlib']],
  'symbols': [zoo_sources, ['-g0', '-O0'], ['-Wl,--strip-debug']],
  'stripped': [zoo_sources, [], ['-s']],
  'classes': [files('body.cpp', 'classes.cpp'), ['-g'], []],
}
zoo_modules = []
foreach name, zoo : zoo_builds
  zoo_modules += shared_module(
    name,
    zoo[0],
    name_prefix: '',
    c_args: zoo[1],
    cpp_args: zoo[1],
    link_args: zoo[2],
    override_options: ['b_sanitize=none', 'b_coverage=false'],
  )
endforeach

zoo_dep = declare_dependency(compile_args: '-DZOO="@0@/"'.format(meson.current_build_dir()))
suites += {
  'names': {
    'sources': files('damage.c', 'describe.c', 'globals.c'),
    'dependencies': [tasline_adopt_private_dep, zoo_dep],
    'depends': zoo_modules,
  },
  'doctor': {
    'sources': files('doctor.c'),
    # It reads its own debug information, whatever the build type.
    'dependencies': [tasline_adopt_private_dep, zoo_dep, declare_dependency(compile_args: '-g')],
    'depends': zoo_modules,
  },
}
