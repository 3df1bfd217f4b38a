# Optional even where examples are enabled, as no other example needs C++.
imgui_dep = dependency('imgui', version: '>=1.86', required: false, include_type: 'system')
if not imgui_dep.found() or not add_languages('cpp', native: false, required: false)
  subdir_done()
endif

cpp = meson.get_compiler('cpp')
# Two compilers would bring two sanitizer runtimes.
if get_option('b_sanitize') != 'none' and cpp.get_id() != cc.get_id()
  subdir_done()
endif

imgui_args = cpp.get_supported_arguments('-Wconversion', '-Wold-style-cast')
imgui_panel_dep = declare_dependency(
  link_with: static_library(
    'imgui-panel',
    'tasline_panel.cpp',
    cpp_args: imgui_args,
    dependencies: [imgui_dep, tasline_dep.partial_dependency(includes: true)],
    override_options: ['cpp_std=c++14'],
  ),
  include_directories: include_directories('.'),
  dependencies: imgui_dep,
)

# Debian's libimgui has the backends built in, and keeps their headers in a folder.
gl_dep = dependency('gl', required: false)
backends = imgui_dep.get_variable(pkgconfig: 'includedir', default_value: '') / 'backends'
if sdl2_dep.found() and gl_dep.found() and import('fs').is_dir(backends)
  examples += {
    'imgui': executable(
      'imgui',
      'main.cpp',
      cpp_args: imgui_args,
      include_directories: include_directories(backends, is_system: true),
      dependencies: [imgui_panel_dep, tasline_dep, sdl2_dep, gl_dep],
      override_options: ['cpp_std=c++17'],
    ),
  }
endif
