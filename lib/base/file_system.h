/* What each operating system does for file.c. */
#ifndef TAS_BASE_FILE_SYSTEM_H
#define TAS_BASE_FILE_SYSTEM_H

#include "base/file.h"

enum {
    TAS_PATH_SIZE = 4096,
    TAS_TRANSFER_LIMIT = 1 << 30, /* bytes in one system call */
    TAS_TEMPORARY_SLOTS = 32      /* writers of one file at one time */
};

typedef struct tas_source {
    intptr_t handle;
    uint64_t size; /* 0 where it is not known */
} tas_source;

/* These give the cause alone; file.c adds the path. */
tas_status tas_system_open(const char *path, tas_source *out);
tas_status tas_system_read(tas_source *source, void *bytes, size_t size, size_t *got);
void tas_system_close(tas_source *source);
tas_status tas_system_replace(const char *path, const void *bytes, size_t size);
tas_status tas_system_append(const char *path, const void *bytes, size_t size, bool durable);
tas_status tas_system_remove(const char *path);

/* Names a hidden file beside `path`, whose last part starts at `name`. There are only a few such
 * names, so that what a killed writer left is found and removed by the next. `out` has room for
 * TAS_PATH_SIZE. */
tas_status tas_temporary_path(const char *path, const char *name, unsigned slot, char *out);

#endif
