/* A match's movie, whose inputs are final once they are in it: there is nothing to undo. */
#include "movie/edit.h"

tas_status tas_movie_confirm(tas_movie *movie, tas_frame frame, const uint8_t *packed) {
    TAS_TRY(tas_log_set(&movie->contents.document.branch.log, frame, packed));
    tas_movie_exchanged(movie, frame, NULL);
    return TAS_OK;
}

void tas_movie_unconfirm_all(tas_movie *movie) {
    tas_log_release(&movie->contents.document.branch.log);
    tas_hashes_release(&movie->contents.document.branch.hashes);
    tas_movie_exchanged(movie, 0, NULL);
}
