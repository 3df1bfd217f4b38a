/* What a movie offers to the one who plays and records it. */
#ifndef TAS_MOVIE_MOVIE_H
#define TAS_MOVIE_MOVIE_H

#include <tasline/movie.h>

/* Sets the one observer. After each edit it is told the first frame whose input changed, appeared
 * or went. */
typedef void (*tas_movie_observer)(void *user, tas_frame first_changed);
void tas_movie_observe(tas_movie *movie, tas_movie_observer observer, void *user);

/* As tas_timeline_get_input() and tas_timeline_set_input(). */
tas_status tas_movie_get_input(const tas_movie *movie, tas_frame frame, void *out);
tas_status tas_movie_set_input(tas_movie *movie, tas_frame frame, const void *input);

/* The input at `frame` (0 or more), aligned as by malloc and valid until the next read. Reading
 * frames in order takes constant time. */
const void *tas_movie_read(tas_movie *movie, tas_frame frame);

/* Recording puts an input at `frame` (at most the length) and drops later ones. It takes two calls,
 * so that a game can step between them: all that can fail is in the first, and the movie changes
 * only in the second, if `keep` is set. No edit or copy of the document may come between. The
 * observer, who is the one recording, is not told, and the lock does not apply. */
tas_status tas_movie_begin_record(tas_movie *movie, tas_frame frame, const void *input);
void tas_movie_end_record(tas_movie *movie, bool keep);

/* The input that is being recorded, as tas_movie_read() will give it. */
const void *tas_movie_read_recorded(tas_movie *movie);

#endif
