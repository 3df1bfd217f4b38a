/* Printing a program's structs as field tables in C, for `tasline describe`. */
#ifndef TAS_ADOPT_DESCRIBE_H
#define TAS_ADOPT_DESCRIBE_H

#include <stdio.h>
#include <tasline/base.h>

/* Prints to `code` a table for each type, after those of the structs in it, and to `notes` a line
 * for each member that is left out. A type is a typedef, a tag or a class, with `file.c:` before it
 * if several differ. If one is refused, nothing is printed. */
tas_status tas_describe(const char *path, char *const *types, size_t count, FILE *code,
                        FILE *notes);

#endif
