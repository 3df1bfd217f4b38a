/* Writes input logs as stretches, so that what they share in memory is written once. */
#ifndef TAS_MOVIE_FILE_INPUTS_WRITE_H
#define TAS_MOVIE_FILE_INPUTS_WRITE_H

#include "movie/file/file.h"
#include "movie/pointer_map.h"

/* It serves one chunk. A failure sticks in `out`. */
typedef struct tas_inputs_writer {
    tas_writer *out;
    const tas_baseline *baseline;
    tas_pointer_map places; /* the source and the frame at which a reader has each shared node */
    bool knows_baseline;
} tas_inputs_writer;

tas_inputs_writer tas_inputs_writer_make(tas_writer *out, const tas_baseline *baseline);
void tas_inputs_writer_release(tas_inputs_writer *writer);

/* The source that a log is written as a variation of. */
typedef struct tas_inputs_base {
    const tas_log *log; /* null for none */
    size_t number;
    tas_frame common; /* so many inputs at the start are equal */
} tas_inputs_base;

/* Writes the log of source `number`, and gives what it weighs besides its bytes. */
uint64_t tas_inputs_write(tas_inputs_writer *writer, const tas_log *log, size_t number,
                          tas_inputs_base base);

/* The same, for a log that is all of an earlier source's. */
uint64_t tas_inputs_write_same(tas_writer *out, const tas_log *log, size_t source);

#endif
