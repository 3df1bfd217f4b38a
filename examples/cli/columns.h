/* The controls that a file names, and the movie that they make. */
#ifndef CLI_COLUMNS_H
#define CLI_COLUMNS_H

#include "number.h"
#include "span.h"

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
    range values;  /* where the kind is yet to be inferred */
} column;

/* Zero is an empty list. */
typedef struct columns {
    column *items;
    size_t count;
    size_t capacity;
} columns;

tas_status columns_add(columns *list, span name, tas_kind kind);
void columns_free(columns *list);

/* Adds the movie's controls to an empty list. */
tas_status columns_of_movie(const tas_movie *movie, columns *out);

/* Orders by name, with those that differ only in case side by side. */
int columns_compare(const column *left, const column *right);

/* The columns in that order, then null. Free the array, which is null if memory is short. */
column **columns_by_name(const columns *list);

/* Renames the second column of a name to "NAME (2)", and so on. */
tas_status columns_number_twins(columns *list, notes *said);

/* Makes an empty movie with one field for each column, and sets their offsets. */
tas_status columns_create_flat_movie(columns *list, tas_movie **out);

/* The same, but infers the kinds, and turns paths such as `pads[1].left` into tables and arrays. */
tas_status columns_create_nested_movie(columns *list, tas_movie **out);

/* Gives each column the kind and the offset of the movie's control of that name. */
tas_status columns_match_movie(columns *list, const tas_movie *movie, notes *said);

#endif
