/* The controls that a file names, and the movie that they make. */
#ifndef CLI_COLUMNS_H
#define CLI_COLUMNS_H

#include "number.h"
#include "span.h"

#include <jansson.h>

enum {
    MAX_FRAMES = 100000000,
    MAX_INPUT_SIZE = 65536
};

/* Of a file, of what it unpacks to, and of all the inputs that it stands for. */
#define MAX_BYTES ((uint64_t)8 << 30)

typedef struct column {
    char *name;
    tas_kind kind;
    size_t offset; /* in an input, once there is a movie */
    size_t place;  /* in a CSV's rows */
    size_t twins;  /* how many later ones came with its name */
    range values;  /* where the kind is yet to be inferred */
} column;

/* Zero is an empty list. */
typedef struct columns {
    column *items;
    size_t count;
    size_t capacity;
    json_t *indexes; /* a dictionary by name */
    bool has_twins;
} columns;

/* The second column of a name becomes "NAME (2)", and so on. */
tas_status columns_add(columns *list, span name, tas_kind kind);
void columns_free(columns *list);

/* Adds the movie's controls to an empty list. */
tas_status columns_of_movie(const tas_movie *movie, columns *out);

/* Null if there is none of that name. */
column *columns_find(const columns *list, const char *name);

/* Makes an empty movie with one field for each column, sets their offsets, and infers the kinds
 * that they lack. A path such as `pads[1].left` is one name, since games match controls by path. */
tas_status columns_create_movie(columns *list, tas_movie **out);

/* Gives each column the kind and the offset of the movie's control of that name. */
tas_status columns_match_movie(columns *list, const tas_movie *movie, notes *said);

#endif
