if not has_loader or meson.is_cross_build() or not add_languages('cpp', native: false, required: tests_option)
  subdir_done()
endif

# A sanitizer's red zones would lie among the globals that are captured.
as_shipped = ['b_sanitize=none', 'b_coverage=false', 'cpp_std=c++17']
springs = shared_library('springs', 'modules/springs.c', soversion: 1, override_options: as_shipped)
cave_sources = files('modules/cave.c', 'modules/cave_render.c')
adopted_modules = [springs]
foreach name, module : {
  'cave': [cave_sources, []],
  'cave-stripped': [cave_sources, ['-s', '-Wl,-z,now']],
  'town': [files('modules/town.cpp'), []],
  'quirks': [files('modules/quirks.c'), []],
}
  adopted_modules += shared_module(
    name,
    module[0],
    name_prefix: '',
    c_args: '-g',
    cpp_args: '-g',
    link_args: module[1],
    link_with: name.startswith('cave') ? springs : [],
    override_options: as_shipped,
  )
endforeach

modules_dep = declare_dependency(compile_args: '-DMODULES="@0@/"'.format(meson.current_build_dir()))
adopt_replay = executable('replay', 'guest.c', 'replay.c', dependencies: [tasline_adopt_dep, modules_dep])

suites += {
  'adopt': {
    'sources': files('allocators.c', 'guest.c', 'law.c', 'loading.c', 'match.c'),
    'dependencies': [tasline_adopt_private_dep, modules_dep],
    'depends': adopted_modules + adopt_replay,
  },
}
