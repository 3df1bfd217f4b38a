/* The payload of an EDIT chunk: how a movie differs from a baseline.
 *
 * The chunk refers to branches as sources, by number: first those of the baseline, and then those
 * that it has itself begun, in its order. */
#ifndef TAS_MOVIE_FILE_CHANGES_H
#define TAS_MOVIE_FILE_CHANGES_H

#include "movie/file/conversion.h"
#include "movie/file/file.h"

/* A branch's inputs are a list of stretches. Each starts with its kind plus four times its
 * length. */
typedef enum tas_stretch_kind {
    TAS_STRETCH_END,
    TAS_STRETCH_BLANK,
    TAS_STRETCH_LITERAL,
    TAS_STRETCH_COPY,
    TAS_STRETCH_KINDS
} tas_stretch_kind;

/* A failure sticks in `out`. */
typedef struct tas_change_writer {
    tas_writer *out;
    uint64_t weight;
    const tas_baseline *baseline;

    /* Where a reader can find each shared node of the input logs: a hash table. */
    struct tas_node_place *places;
    size_t place_count;
    size_t place_capacity;
    bool knows_baseline;
} tas_change_writer;

/* Writes the payload, and gives what it weighs besides its bytes. */
uint64_t tas_changes_write(tas_writer *out, const tas_movie *movie, const tas_baseline *baseline);

/* Writes the log of source `number`, whose first `common` inputs are those of source `base`. */
void tas_inputs_write(tas_change_writer *writer, const tas_log *log, size_t number, size_t base,
                      tas_frame common);
void tas_inputs_forget_places(tas_change_writer *writer);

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

/* Counts `weight` against what the file may ask for. */
tas_status tas_changes_weigh(tas_change_reader *reader, uint64_t weight);

/* After a failure, the reader is only fit to be released. */
tas_status tas_changes_read(tas_change_reader *reader, tas_reader *in);

/* Gives the movie the branches, after at least one chunk. */
tas_status tas_changes_finish(tas_change_reader *reader);
void tas_changes_release(tas_change_reader *reader);

/* Reads into the empty log of the last source. */
tas_status tas_inputs_read(tas_change_reader *reader, tas_reader *in);

#endif
