/* Reads whole files, and replaces them atomically. */
#ifndef CLI_DISK_H
#define CLI_DISK_H

#include "span.h"

#include <stdio.h>

/* `out` is the caller's to free, even after a failure. */
tas_status disk_read(const char *path, buffer *out);

bool disk_is_same_file(const char *left, const char *right);

/* The file takes what `fill` writes only if all of it reaches the disk. */
tas_status disk_replace(const char *path, tas_status (*fill)(void *user, FILE *out), void *user);

#endif
