/* Takes a CSV's rows from libcsv one at a time, and counts their lines. */
#ifndef CLI_CSV_ROW_H
#define CLI_CSV_ROW_H

#include "span.h"

typedef struct cursor {
    span rest;
    int64_t line;
    char separator;
} cursor;

/* Zero is empty. Free `cells`. */
typedef struct csv_row {
    buffer cells; /* each with a terminator, so that span_cut() takes them in turn */
    bool filled;  /* some cell holds more than padding */
    bool ended;
    tas_status status;
} csv_row;

tas_status csv_row_take(cursor *from, csv_row *out);

#endif
