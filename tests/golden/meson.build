golden_folder = meson.current_source_dir()
golden_savestates = files('museum-1.tass', 'older-museum-1.tass')
golden_movies = files('converted-1.tasl', 'walker-1.tasl')
golden_journals = files('walker-journal-1.tasl')
