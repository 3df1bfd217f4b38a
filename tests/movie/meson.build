suites += {'movie': {'sources': files('log.c', 'movie.c')}}
