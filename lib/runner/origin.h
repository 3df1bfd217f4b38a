/* Where a game's run and its movie meet: the state at frame 0. */
#ifndef TAS_RUNNER_ORIGIN_H
#define TAS_RUNNER_ORIGIN_H

#include <tasline/movie.h>
#include <tasline/state.h>

/* Gives the movie its origin's hash, and its savestate too unless the state cannot be filed. */
tas_status tas_origin_file(tas_movie *movie, const tas_snapshot *origin);

#endif
