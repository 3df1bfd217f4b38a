/* Layouts in files: names, kinds, counts and flags, without offsets or kept fields. */
#ifndef TAS_BASE_SCHEMA_H
#define TAS_BASE_SCHEMA_H

#include "base/layout.h"
#include "base/reader.h"
#include "base/writer.h"

enum {
    TAS_FIELD_LIMIT = 1 << 18 /* in one schema, those of nested tables included */
};

/* The layout may be a scalar's. */
void tas_schema_write(tas_writer *writer, const tas_layout *layout);

/* The layout has the `schema` of the one written. Its native form has no padding: the packed one,
 * in this machine's byte order. Its size is 0 if all its fields were kept ones. A failure also
 * sticks in the reader. */
tas_status tas_schema_read(tas_reader *reader, tas_arena *arena, const tas_layout **out);

/* Makes each bool in `count` packed elements 0 or 1. Bytes from a file go through this or through
 * a migration before a game sees them. */
void tas_schema_clean_bools(const tas_layout *layout, void *packed, size_t count);

#endif
