golden_folder = meson.current_source_dir()
golden_savestates = files('museum-1.tass', 'older-museum-1.tass')
