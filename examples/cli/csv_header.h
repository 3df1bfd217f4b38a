/* Finds a CSV's header among the titles above it, and with it the separator. */
#ifndef CLI_CSV_HEADER_H
#define CLI_CSV_HEADER_H

#include "columns.h"
#include "csv_row.h"

/* Places in a row count from 1, so that zero is none. */
typedef struct csv_header {
    cursor body; /* the rows below it */
    int64_t line;
    size_t frame_place;
    size_t marker_place;
    size_t needed_count; /* a row may stop before a last column of markers */
    bool recased;        /* `frame` is not in lower case, so other names may have changed too */
} csv_header;

/* Adds the controls, with their places, to an empty list. `row` is scratch space. */
tas_status csv_header_read(span text, csv_row *row, csv_header *out, columns *controls);

#endif
