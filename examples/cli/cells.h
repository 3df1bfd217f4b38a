/* CSV's cells: cutting rows into them, and keeping a spreadsheet from interpreting their text. */
#ifndef CLI_CELLS_H
#define CLI_CELLS_H

#include "span.h"

#include <stdio.h>

typedef struct cursor {
    span rest;
    int64_t line;
    char separator;
} cursor;

typedef struct cell {
    span text; /* without its padding or its outer quotes */
    bool quoted;
    bool ends_row;
} cell;

typedef enum text_role {
    TEXT_NAME,
    TEXT_NOTE
} text_role;

tas_status cell_take(cursor *from, cell *out);

/* Replaces the contents of `out` with the text that cell_write() was given. */
tas_status cell_read_text(cell from, text_role role, buffer *out);

/* Puts an apostrophe before text that would pass for a formula, a date, an empty cell or one of
 * the two fixed headings, and quotes it if need be. */
void cell_write(FILE *out, const char *text, text_role role);

#endif
