/* Whole files. Paths are UTF-8. A failure names the path and gives the system's words, with
 * TAS_ERROR_MISSING for reading or appending to a file that is not there, or else TAS_ERROR_IO. */
#ifndef TAS_BASE_FILE_H
#define TAS_BASE_FILE_H

#include "base/buffer.h"

typedef struct tas_file_rules {
    size_t limit; /* a longer file fails with TAS_ERROR_LIMIT */
    /* If set, it may refuse a long file by its first few thousand bytes. */
    tas_status (*screen)(const void *user, const uint8_t *bytes, size_t size);
    const void *user;
} tas_file_rules;

/* `out` starts empty, and stays so on failure. */
tas_status tas_file_read(const char *path, const tas_file_rules *rules, tas_memory *memory,
                         tas_buffer *out);

/* Creates or replaces the file, atomically and durably. It follows symbolic links and keeps the
 * old file's permissions. On failure the old file stays, and nothing is left beside it. A device
 * or a pipe is just written to. */
tas_status tas_file_replace(const char *path, const void *bytes, size_t size);

/* Adds to a file that exists; a failure takes back what it wrote. The bytes outlive the process
 * at once. If `durable`, it waits until they would outlive a power cut too. */
tas_status tas_file_append(const char *path, const void *bytes, size_t size, bool durable);

/* Changes when a file is replaced or written to, as finely as the file system keeps time. */
typedef struct tas_file_stamp {
    uint64_t size;
    uint64_t identity;
    uint64_t time;
} tas_file_stamp;

/* All zero if the file cannot be examined. */
tas_file_stamp tas_file_get_stamp(const char *path);

/* A file that is not there counts as removed. */
tas_status tas_file_remove(const char *path);

#endif
