suites += {'movie': {'sources': files('file.c', 'log.c', 'markers_file.c', 'movie.c')}}
suites += {
  'editing': {
    'sources': files('../support/movie_reference.c', 'editing.c', 'manual.c', 'model.c'),
  },
}
