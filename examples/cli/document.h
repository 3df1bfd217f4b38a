/* A file of any format that the tool reads, opened. */
#ifndef CLI_DOCUMENT_H
#define CLI_DOCUMENT_H

#include "report.h"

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

/* Goes by the extension. With any other, such as a backup's, it tries the library's two formats. */
tas_status document_open(document *out, const char *path);

/* Reads a CSV into the movie that `to` holds. */
tas_status document_read_csv_into(document *to, const char *path);

void document_close(document *unwanted);

#endif
