math_dep = cc.find_library('m', required: false)
sdl2_dep = dependency('sdl2', required: examples_option, include_type: 'system')

subdir('minimal')
subdir('cli')
subdir('libretro')
subdir('gameshow')
