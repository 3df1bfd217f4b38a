/* A movie: described inputs, frame by frame. It knows nothing of running a game.
 *
 * Inputs come and go as the game lays them out, and are held packed: bytes that the table does not
 * describe are ignored on the way in, and zero on the way out. */
#ifndef TAS_MOVIE_MOVIE_H
#define TAS_MOVIE_MOVIE_H

#include <tasline/base.h>

enum {
    TAS_MOVIE_MAX_INPUT_SIZE = 65536
};

typedef struct tas_movie tas_movie;

typedef struct tas_movie_desc {
    size_t input_size;
    const tas_field *input_fields; /* null for opaque bytes */
    size_t input_field_count;
    const tas_allocator *allocator;
} tas_movie_desc;

tas_status tas_movie_create(const tas_movie_desc *desc, tas_movie **out);
void tas_movie_destroy(tas_movie *movie);

/* Sets the one observer. After each edit it is told the first frame whose input changed, appeared
 * or went. */
typedef void (*tas_movie_observer)(void *user, tas_frame first_changed);
void tas_movie_observe(tas_movie *movie, tas_movie_observer observer, void *user);

tas_frame tas_movie_length(const tas_movie *movie);

/* As tas_timeline_get_input() and tas_timeline_set_input(). */
tas_status tas_movie_get_input(const tas_movie *movie, tas_frame frame, void *out);
tas_status tas_movie_set_input(tas_movie *movie, tas_frame frame, const void *input);

/* The input at `frame` (0 or more), aligned as by malloc and valid until the next read. Reading
 * frames in order takes constant time. */
const void *tas_movie_read(tas_movie *movie, tas_frame frame);

/* Recording puts an input at `frame` (at most the length) and drops later ones. It takes two calls,
 * so that a game can step between them: all that can fail is in the first, and the movie changes
 * only in the second, if `keep` is set. No edit may come between. The observer, who is the one
 * recording, is not told. */
tas_status tas_movie_begin_record(tas_movie *movie, tas_frame frame, const void *input);
void tas_movie_end_record(tas_movie *movie, bool keep);

/* The input that is being recorded, as tas_movie_read() will give it. */
const void *tas_movie_read_recorded(tas_movie *movie);

#endif
