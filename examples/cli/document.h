/* A file of any format that the tool reads, opened. */
#ifndef CLI_DOCUMENT_H
#define CLI_DOCUMENT_H

#include "report.h"

#define MOVIE_EXTENSIONS ".tasl, .csv, .fm2, .fm3, .bk2, .gbmv or .tasproj"

typedef enum file_format {
    FORMAT_UNKNOWN,
    FORMAT_TASS,
    FORMAT_TASL,
    FORMAT_FM2,
    FORMAT_BK2,
    FORMAT_CSV
} file_format;

/* Once open, it has either a movie or a snapshot. Zero may be closed. */
typedef struct document {
    file_format format;
    tas_movie *movie;
    tas_snapshot *snapshot;
    notes said;
} document;

file_format format_by_extension(const char *path);
const char *format_name(file_format format);

/* Goes by the extension. With any other, such as a backup's, it tries the library's two formats.
 * `out` starts as zero, or with the movie that a CSV is to change. `encoding` may be null; then
 * it says on standard error if text was not UTF-8. */
tas_status document_open(document *out, const char *path, const char *encoding);

void document_close(document *unwanted);

#endif
