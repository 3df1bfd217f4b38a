/* Turning DWARF types into field tables.
 *
 * A value is hashed only if equal runs must give it equal bytes. So pointers are not, nor are
 * unions and bitfields that have bits which no member fills. They keep their names, as unhashed
 * fields. */
#ifndef TAS_ADOPT_SHAPES_H
#define TAS_ADOPT_SHAPES_H

#include "adopt/names/debug_info.h"

/* A value of some type: a global, or a member of a struct. Arrays have one dimension. */
typedef struct tas_shape {
    tas_field field;                 /* of size zero, if the value has no known bytes */
    const struct tas_record *record; /* for TAS_STRUCT */
    const char *type_name;           /* how source code spells the record, or null */
    unsigned dimensions;             /* that the array has in the source */
    const char *obstacle;            /* why TAS_FIELD cannot describe it, such as "a pointer" */
    bool solid;                      /* every bit of it is hashed */
} tas_shape;

/* A struct, with the members of its bases and of its nameless members as its own. */
typedef struct tas_record {
    const tas_shape *members;
    size_t member_count;
    tas_shape whole;
    size_t height; /* of its tables within tables */
    size_t weight; /* how many fields they have in all */
} tas_record;

typedef struct tas_shapes {
    tas_debug_info *info;
    void *records; /* a tsearch() tree: those that are made already */
    int depth;
} tas_shapes;

void tas_shapes_release(tas_shapes *shapes);

/* The shape of a type. Its field has no name, and its offset is zero. */
tas_shape tas_shape_of(tas_shapes *shapes, Dwarf_Die type);

#endif
