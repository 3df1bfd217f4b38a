/* What an emulator's movie says about itself, gathered a line at a time. */
#ifndef CLI_CREDITS_H
#define CLI_CREDITS_H

#include "span.h"

/* Zero is empty. */
typedef struct credits {
    buffer author;
    buffer comments;
    buffer header; /* the lines that have no other place: ROM, checksum, emulator */
    uint64_t rerecords;
} credits;

/* Adds to one of the buffers above. What passes 64 KiB is dropped, with a note. */
tas_status credits_add_line(buffer *to, span line, notes *said);

void credits_set_rerecords(credits *to, span count, notes *said);
tas_status credits_apply(const credits *from, tas_movie *movie);
void credits_free(credits *unwanted);

#endif
