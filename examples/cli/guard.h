/* Keeps a spreadsheet from interpreting a cell's text, with an apostrophe. */
#ifndef CLI_GUARD_H
#define CLI_GUARD_H

#include "span.h"

#include <stdio.h>

typedef enum text_role {
    TEXT_NAME,
    TEXT_NOTE
} text_role;

/* Writes a cell, guarded unless its text has a shape that is safe, and quoted if need be. */
void guard_write(FILE *out, const char *text, text_role role);

/* The text that guard_write() was given. */
span guard_remove(span cell, text_role role);

#endif
