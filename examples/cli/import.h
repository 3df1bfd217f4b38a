/* Another tool's file on its way to being a movie: what the readers of all formats share. */
#ifndef CLI_IMPORT_H
#define CLI_IMPORT_H

#include "batch.h"
#include "columns.h"

typedef enum credit {
    CREDIT_AUTHOR,
    CREDIT_COMMENTS,
    CREDIT_SUBTITLES,
    CREDIT_SOURCE, /* the lines that have no other place: ROM, checksum, emulator */
    CREDIT_COUNT
} credit;

typedef struct import {
    notes *said;
    const char *encoding; /* the one that the user named, or null */
    tas_movie *movie;
    columns controls;
    batch frames;
    buffer credits[CREDIT_COUNT];
    uint64_t rerecords;
    buffer unwrapped; /* the storage of the calls below */
    buffer recoded;
    buffer decoded;
} import;

/* A reader takes a whole file, and makes `to->movie`. */
typedef tas_status (*import_fn)(import *to, span file);
tas_status fm2_read(import *to, span file);
tas_status bk2_read(import *to, span file);

/* Given a movie, it replaces the inputs of its current branch, and the markers that it lists. */
tas_status csv_read(import *to, span file);

/* Runs a reader. `*movie`, which starts null but for csv_read(), is the caller's to destroy even
 * after a failure. */
tas_status import_file(import_fn read, span file, const char *encoding, notes *said,
                       tas_movie **movie);

/* Drops a file's byte order mark, and turns UTF-16 into UTF-8. Either overrides the encoding. */
tas_status import_unwrap(import *from, span *text);

/* Makes it terminated UTF-8, valid until the next call. With no encoding named, what is not UTF-8
 * is taken for Windows-1252. */
tas_status import_decode(import *from, span *text);

tas_status import_credit(import *to, credit kind, span line);
void import_rerecords(import *to, span count);

#endif
