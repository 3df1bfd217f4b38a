/* Finds a CSV's header among the titles above it, and with it the separator. */
#ifndef CLI_CSV_HEADER_H
#define CLI_CSV_HEADER_H

#include "cells.h"
#include "columns.h"

/* What a place in a row holds, if not the control of that index. */
#define PLACE_FRAME SIZE_MAX
#define PLACE_MARKER (SIZE_MAX - 1)
#define PLACE_UNNAMED (SIZE_MAX - 2)

/* Zero may be freed. */
typedef struct csv_header {
    cursor body; /* the rows below it */
    int64_t line;
    columns controls;
    size_t *places;
    size_t place_count;
    size_t needed_count; /* a row may stop before a last column of markers */
    bool recased;        /* `frame` is not in lower case, so other names may have changed too */
} csv_header;

tas_status csv_header_read(span text, csv_header *out);
void csv_header_free(csv_header *unwanted);

#endif
