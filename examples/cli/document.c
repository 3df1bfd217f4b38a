#include "document.h"

#include "disk.h"
#include "formats.h"

static const struct {
    const char *extension;
    file_format format;
} extensions[] = {
    {"tass", FORMAT_TASS}, {"tasl", FORMAT_TASL},   {"fm2", FORMAT_FM2},
    {"bk2", FORMAT_BK2},   {"tasproj", FORMAT_BK2}, {"csv", FORMAT_CSV},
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
    /* Tells a file that cannot be read from one that is not sound. */
    buffer start = {0};
    tas_status status = disk_read(path, 1, &start);
    buffer_free(&start);
    TRY(status);
    if (out->format != FORMAT_UNKNOWN) {
        return out->format == FORMAT_TASL ? tas_movie_open_file(path, NULL, &out->movie)
                                          : tas_snapshot_open_file(path, NULL, &out->snapshot);
    }
    if (tas_snapshot_open_file(path, NULL, &out->snapshot) == TAS_OK) {
        out->format = FORMAT_TASS;
        return TAS_OK;
    }
    out->format = FORMAT_TASL;
    status = tas_movie_open_file(path, NULL, &out->movie);
    return status == TAS_OK
               ? TAS_OK
               : FAIL(status, "%s (the known extensions are .tasl, .tass, .fm2, .bk2 and .csv)",
                      tas_last_error());
}

tas_status document_open(document *out, const char *path) {
    *out = (document){.format = format_by_extension(path)};
    tas_status (*read)(span, notes *, tas_movie **) = out->format == FORMAT_FM2   ? fm2_read
                                                      : out->format == FORMAT_BK2 ? bk2_read
                                                      : out->format == FORMAT_CSV ? csv_read
                                                                                  : NULL;
    if (!read) {
        return open_native(out, path);
    }
    buffer file = {0};
    tas_status status = disk_read(path, UINT64_MAX, &file);
    if (status == TAS_OK) {
        status = read(buffer_span(&file), &out->said, &out->movie);
    }
    buffer_free(&file);
    return status;
}

tas_status document_read_csv_into(document *to, const char *path) {
    buffer file = {0};
    tas_status status = disk_read(path, UINT64_MAX, &file);
    if (status == TAS_OK) {
        status = csv_read_into(buffer_span(&file), &to->said, to->movie);
    }
    buffer_free(&file);
    return status;
}

void document_close(document *unwanted) {
    tas_movie_destroy(unwanted->movie);
    tas_snapshot_destroy(unwanted->snapshot);
    unwanted->movie = NULL;
    unwanted->snapshot = NULL;
}
