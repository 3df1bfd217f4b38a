/* The path that every change to a movie takes. */
#ifndef TAS_MOVIE_EDIT_H
#define TAS_MOVIE_EDIT_H

#include "base/error.h"
#include "movie/internal.h"

/* Opens each public function that changes a movie: refuses one that is null or locked. */
#define TAS_NEED_EDITABLE(movie)                                                                   \
    do {                                                                                           \
        TAS_NEED(movie);                                                                           \
        TAS_TRY(tas_movie_check_unlocked(movie, __func__));                                        \
    } while (0)

tas_status tas_movie_check_unlocked(const tas_movie *movie, const char *function);

/* An edit is made to a copy of the document, with the outcome `status`. If that is TAS_OK and the
 * copy differs, this makes it the movie's, as an undo step. Either way it consumes the copy. */
tas_status tas_movie_commit(tas_movie *movie, tas_document *edited, tas_status status);

/* Notes a change that undo does not cover. */
void tas_movie_touch(tas_movie *movie);

/* Notes that the document was exchanged for another, and tells the observer if inputs differ. */
void tas_movie_exchanged(tas_movie *movie, tas_frame first_changed, const tas_log *before);

#endif
