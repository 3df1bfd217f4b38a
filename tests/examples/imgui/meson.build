suites += {
  'imgui': {'sources': files('panel.cpp', 'screen.cpp'), 'dependencies': [imgui_panel_dep]},
}

if 'imgui' in examples
  test('imgui-window', find_program('window.sh'), args: examples['imgui'], env: test_env, timeout: 300)
endif
