/* What a movie offers to the one who plays and records it. */
#ifndef TAS_MOVIE_MOVIE_H
#define TAS_MOVIE_MOVIE_H

#include "movie/log.h"

#include <tasline/movie.h>

/* From now on tas_movie_destroy() does nothing, and only tas_movie_destroy_owned() frees it. A
 * read-only movie is a match's: it refuses every edit as busy. */
void tas_movie_own(tas_movie *movie, bool read_only);
void tas_movie_destroy_owned(tas_movie *movie);

/* Edits are refused as busy while it is locked, since a game's callback may be on the stack. */
void tas_movie_lock(tas_movie *movie, bool locked);

/* Sets the one observer. After each edit it is told the first frame whose input changed, appeared
 * or went, and the inputs as they were, or null if they are gone for good. */
typedef void (*tas_movie_observer)(void *user, tas_frame first_changed, const tas_log *before);
void tas_movie_observe(tas_movie *movie, tas_movie_observer observer, void *user);

/* The current branch's inputs. */
const tas_log *tas_movie_log(const tas_movie *movie);

/* As tas_timeline_get_input() and tas_timeline_set_input(). */
tas_status tas_movie_get_input(const tas_movie *movie, tas_frame frame, void *out);
tas_status tas_movie_set_input(tas_movie *movie, tas_frame frame, const void *input);

/* The input at `frame` (0 or more), aligned as by malloc and valid until the next read. Reading
 * frames in order takes constant time. */
const void *tas_movie_read(tas_movie *movie, tas_frame frame);

/* A packed input as tas_movie_read() would give it, and valid as long. */
const void *tas_movie_unpack(tas_movie *movie, const uint8_t *packed);

/* Recording puts an input at `frame` (at most the length) and drops later ones. It takes two calls,
 * so that a game can step between them: all that can fail is in the first, and the movie changes
 * only in the second, if `keep` is set. No edit or copy of the document may come between. The
 * observer, who is the one recording, is not told, and the lock does not apply. */
tas_status tas_movie_begin_record(tas_movie *movie, tas_frame frame, const void *input);
void tas_movie_end_record(tas_movie *movie, bool keep);

/* The input that is being recorded, as tas_movie_read() will give it. */
const void *tas_movie_read_recorded(tas_movie *movie);

/* These fill a read-only movie, and make no undo step. The first puts a packed input at `frame`.
 * The second removes every input and hash, for a late join that has failed halfway. */
tas_status tas_movie_confirm(tas_movie *movie, tas_frame frame, const uint8_t *packed);
void tas_movie_unconfirm_all(tas_movie *movie);

#endif
