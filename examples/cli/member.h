/* Reads a member of a ZIP archive a line at a time, so that it never lies whole in memory. */
#ifndef CLI_MEMBER_H
#define CLI_MEMBER_H

#include "span.h"

#include <zip.h>

/* Zero may be closed. */
typedef struct member {
    zip_file_t *file;
    uint64_t size; /* unpacked, as the archive claims; reading holds it to that */
    uint64_t unread;
    char *window;
    span rest;
    bool drained;
    int64_t line; /* the number of the latest */
} member;

/* Refuses one that unpacks to more than `limit` bytes, with the `*spent` of those like it. */
tas_status member_open(member *text, zip_t *archive, zip_uint64_t index, uint64_t limit,
                       uint64_t *spent);
void member_close(member *text);

/* Stops at the first failure, and puts the line's number before its message. */
typedef tas_status (*line_fn)(void *user, span line);
tas_status member_read_lines(member *text, line_fn read, void *user);

#endif
