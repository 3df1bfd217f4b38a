/* Other tools' formats. Readers take a whole file, and on failure leave `*out` null. */
#ifndef CLI_FORMATS_H
#define CLI_FORMATS_H

#include "span.h"

#include <stdio.h>

tas_status fm2_read(span file, notes *said, tas_movie **out);
tas_status bk2_read(span file, notes *said, tas_movie **out);
tas_status csv_read(span file, notes *said, tas_movie **out);

/* Replaces the inputs and markers of the movie's current branch. A failure may leave it changed. */
tas_status csv_read_into(span file, notes *said, tas_movie *movie);

/* Writes the current branch. Errors of `out` are left for its owner to find. */
tas_status csv_write(tas_movie *movie, notes *said, FILE *out);

#endif
