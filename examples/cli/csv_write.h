#ifndef CLI_CSV_WRITE_H
#define CLI_CSV_WRITE_H

#include "report.h"

#include <stdio.h>

/* Writes the current branch. Errors of `out` are left for its owner to find. */
tas_status csv_write(tas_movie *movie, notes *said, FILE *out);

#endif
