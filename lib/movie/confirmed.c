/* A match's movie, whose inputs are final once they are in it: there is nothing to undo. */
#include "movie/edit.h"

tas_status tas_movie_confirm(tas_movie *movie, tas_frame frame, const uint8_t *packed) {
    TAS_TRY(tas_log_set(&movie->contents.document.branch.log, frame, packed));
    tas_movie_exchanged(movie, frame);
    return TAS_OK;
}

/* The two have different memories, so that they can share nothing. */
static tas_status copy_branch(const tas_branch *source, tas_log *log, tas_hashes *hashes) {
    tas_frame length = tas_log_length(&source->log);
    for (tas_frame frame = 0; frame < length; frame = tas_log_length(log)) {
        tas_log_span span = tas_log_span_at(&source->log, frame);
        TAS_TRY(span.inputs ? tas_log_append(log, span.inputs, span.end - frame)
                            : tas_log_splice(log, frame, 0, NULL, 0, span.end - frame));
    }
    int64_t count = tas_hashes_before(&source->hashes, length + 1);
    for (int64_t i = 0; i < count; i++) {
        tas_frame_hash entry = tas_hashes_at(&source->hashes, i);
        TAS_TRY(tas_hashes_note(hashes, entry.frame, entry.hash));
    }
    return TAS_OK;
}

tas_status tas_movie_confirm_all(tas_movie *movie, const tas_movie *source) {
    tas_branch *branch = &movie->contents.document.branch;
    tas_log log = tas_log_make(&movie->memory, movie->controls.packed_size);
    tas_hashes hashes = tas_hashes_make(&movie->memory);
    tas_status status = copy_branch(&source->contents.document.branch, &log, &hashes);
    tas_log_release(status == TAS_OK ? &branch->log : &log);
    tas_hashes_release(status == TAS_OK ? &branch->hashes : &hashes);
    if (status == TAS_OK) {
        branch->log = log;
        branch->hashes = hashes;
        tas_movie_exchanged(movie, 0);
    }
    return status;
}
