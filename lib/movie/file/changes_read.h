/* Reads EDIT chunks: how a movie differs from what the chunks before have made of it.
 *
 * A chunk refers to branches as sources, by number: first those that there were before it, and then
 * those that it has itself begun, in its order. */
#ifndef TAS_MOVIE_FILE_CHANGES_READ_H
#define TAS_MOVIE_FILE_CHANGES_READ_H

#include "movie/file/conversion.h"
#include "movie/file/file.h"

typedef struct tas_change_reader {
    tas_movie *movie; /* takes the texts at once, and the branches at the end */
    uint64_t weight_left;

    size_t filed_size;          /* of one input in the file */
    tas_conversion *conversion; /* if set, it gives the movie's packed form */
    bool filed_native;          /* or else they are opaque, but laid out as the game's */
    tas_buffer converted;

    tas_branch *sources; /* between chunks, the movie's branches */
    size_t source_count;
    size_t source_capacity;
    size_t current;
} tas_change_reader;

/* Starts a zeroed reader from a HEAD chunk: makes its movie. The arena must outlive the reader. */
tas_status tas_head_read(tas_change_reader *reader, tas_reader *in, tas_arena *arena,
                         tas_movie_reading *reading);

/* After a failure, the reader is only fit to be released. */
tas_status tas_changes_read(tas_change_reader *reader, tas_reader *in);

/* Gives the movie the branches, after at least one chunk. */
tas_status tas_changes_finish(tas_change_reader *reader);
void tas_changes_release(tas_change_reader *reader);

/* Reads into the empty log of the last source. */
tas_status tas_inputs_read(tas_change_reader *reader, tas_reader *in);

#endif
