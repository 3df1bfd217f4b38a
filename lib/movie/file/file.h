/* A movie as a file, saved whole or grown as a journal; see docs/format.md. */
#ifndef TAS_MOVIE_FILE_H
#define TAS_MOVIE_FILE_H

#include "base/container.h"
#include "movie/file/filed_states.h"
#include "movie/file/format.h"
#include "movie/internal.h"

/* What a journal has written, against which it tells the next changes. Zero is an empty movie. */
typedef struct tas_baseline {
    tas_document document;
    size_t branch_count;
    tas_credit *credits;
    size_t credit_count;
} tas_baseline;

typedef struct tas_movie_writer {
    tas_container_writer container;
    uint64_t weight;
} tas_movie_writer;

/* Writes all but the keyframes and the end. Release `container.out` whatever happens. */
tas_status tas_movie_write_start(tas_movie_writer *writer, const tas_movie *movie,
                                 tas_container_kind kind);

/* Adds the chunks that turn `baseline` into the movie. */
tas_status tas_movie_write_changes(tas_movie_writer *writer, const tas_movie *movie,
                                   const tas_baseline *baseline);

/* Adds as much padding as a file of `size` bytes needs in order to have this weight. */
tas_status tas_movie_write_padding(tas_container_writer *container, uint64_t size, uint64_t weight);

/* The public saves, with keyframes unless that is null. */
tas_status tas_movie_write_file(tas_movie *movie, const tas_filed_states *keyframes,
                                const char *path);
tas_status tas_movie_write_memory(const tas_movie *movie, const tas_filed_states *keyframes,
                                  void *buffer, size_t capacity, size_t *size);

typedef struct tas_movie_reading {
    const tas_allocator *allocator;
    const tas_movie *like;       /* if set, the file is of its game, and inputs take its layout */
    tas_filed_states *keyframes; /* if set, gets the file's; release it whatever happens */
    bool migrated;               /* set if the file lays inputs out otherwise than `like` */
    char dropped[TAS_NAME_LIMIT + 32]; /* names the controls in use that `like` lacks */
} tas_movie_reading;

tas_status tas_movie_decode(const void *bytes, size_t size, tas_movie_reading *reading,
                            tas_movie **out);
tas_status tas_movie_decode_file(const char *path, tas_movie_reading *reading, tas_movie **out);

#endif
