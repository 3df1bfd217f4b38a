#include "document.h"

#include "disk.h"
#include "import.h"
#include "print.h"

static const struct {
    const char *extension;
    file_format format;
} extensions[] = {
    {"tass", FORMAT_TASS}, {"tasl", FORMAT_TASL}, {"fm2", FORMAT_FM2},     {"fm3", FORMAT_FM2},
    {"bk2", FORMAT_BK2},   {"gbmv", FORMAT_BK2},  {"tasproj", FORMAT_BK2}, {"csv", FORMAT_CSV},
};

file_format format_by_extension(const char *path) {
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < TAS_COUNT(extensions); i++) {
        if (span_is(span_of(dot + 1), extensions[i].extension)) {
            return extensions[i].format;
        }
    }
    return FORMAT_UNKNOWN;
}

const char *format_name(file_format format) {
    for (size_t i = 0; i < TAS_COUNT(extensions); i++) {
        if (extensions[i].format == format) {
            return extensions[i].extension;
        }
    }
    return "unknown";
}

static tas_status open_native(document *out, const char *path) {
    if (out->format != FORMAT_UNKNOWN) {
        return out->format == FORMAT_TASL ? tas_movie_open_file(path, NULL, &out->movie)
                                          : tas_snapshot_open_file(path, NULL, &out->snapshot);
    }
    if (tas_snapshot_open_file(path, NULL, &out->snapshot) == TAS_OK) {
        out->format = FORMAT_TASS;
        return TAS_OK;
    }
    out->format = FORMAT_TASL;
    tas_status status = tas_movie_open_file(path, NULL, &out->movie);
    return status == TAS_OK || status == TAS_ERROR_IO || status == TAS_ERROR_MISSING
               ? status
               : FAIL(status, "%s (a savestate ends in .tass, and a movie in " MOVIE_EXTENSIONS ")",
                      tas_last_error());
}

tas_status document_open(document *out, const char *path, const char *encoding) {
    static const import_fn readers[] = {
        [FORMAT_FM2] = fm2_read, [FORMAT_BK2] = bk2_read, [FORMAT_CSV] = csv_read};
    out->format = format_by_extension(path);
    if (!readers[out->format]) {
        return open_native(out, path);
    }
    buffer file = {0};
    tas_status status = disk_read(path, &file);
    if (status == TAS_OK) {
        status = import_file(readers[out->format], buffer_span(&file), encoding, &out->said,
                             &out->movie);
    }
    buffer_free(&file);
    if (status == TAS_OK && out->said.read_as) {
        char remark[160];
        snprintf(remark, sizeof remark, "its text is not UTF-8, and was read as %s",
                 out->said.read_as);
        print_diagnostic(path, remark);
        out->said.read_as = NULL;
    }
    return status;
}

void document_close(document *unwanted) {
    tas_movie_destroy(unwanted->movie);
    tas_snapshot_destroy(unwanted->snapshot);
    unwanted->movie = NULL;
    unwanted->snapshot = NULL;
}
