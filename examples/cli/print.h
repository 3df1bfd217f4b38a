/* Prints text that came from a file, so that it stays text. */
#ifndef CLI_PRINT_H
#define CLI_PRINT_H

#include <stdio.h>

/* Escapes invalid bytes, and whatever could steer a terminal, hide text or reorder it. */
void print_escaped(FILE *out, const char *text);

/* Prints where a value lies in a state, such as `world.enemies[3].x`, to standard output. */
void print_place(const char *block, const char *path);

/* Prints "tasline: PATH: MESSAGE" to standard error. `path` may be null. */
void print_diagnostic(const char *path, const char *message);

#endif
