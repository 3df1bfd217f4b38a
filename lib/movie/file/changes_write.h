/* Writes the payloads of the EDIT chunks that turn a baseline into a movie.
 *
 * One chunk holds nearly all. But a branch's record has room for a single patch of its markers, so
 * each further patch follows in a small chunk of its own. */
#ifndef TAS_MOVIE_FILE_CHANGES_WRITE_H
#define TAS_MOVIE_FILE_CHANGES_WRITE_H

#include "movie/file/file.h"

/* Zero it, and set the first two. A failure sticks in `out`. */
typedef struct tas_change_writer {
    tas_writer *out;
    const tas_movie *movie;
    uint64_t weight; /* of what it has written, besides the bytes */
    struct tas_sequel *sequels;
    size_t sequel_count;
    size_t sequel_capacity;
} tas_change_writer;

/* Writes the first payload, and works out `sequel_count`. */
void tas_changes_write(tas_change_writer *writer, const tas_baseline *baseline);

/* Writes one of the others, which go in order. */
void tas_changes_write_sequel(tas_change_writer *writer, size_t index);

void tas_change_writer_release(tas_change_writer *writer);

#endif
