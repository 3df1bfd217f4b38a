/* `tasline convert`: reads all of the input, and only then replaces the output. */
#include "commands.h"
#include "csv_write.h"
#include "disk.h"

static tas_status open_movie(document *file, const char *path, const char *encoding) {
    TRY(document_open(file, path, encoding));
    return file->movie ? TAS_OK : FAIL(TAS_ERROR_MISMATCH, "it is a savestate, not a movie");
}

static tas_status fill_csv(void *user, FILE *out) {
    document *file = user;
    return csv_write(file->movie, &file->said, out);
}

static void note_what_is_left_behind(document *file) {
    tas_movie_info info;
    tas_movie_get_info(file->movie, &info);
    if (info.damage) {
        add_note(&file->said, "%s; kept the rest", info.damage);
    }
    if (info.keyframe_count > 0) {
        add_note(&file->said, "dropped the keyframes (%zu), which only the game can save",
                 info.keyframe_count);
    }
}

static int convert(const request *asked, document *file) {
    const char *in = asked->paths[0];
    const char *out = asked->paths[1];
    const char *first = asked->like ? asked->like : in;
    int code = conclude(first, open_movie(file, first, asked->encoding));
    if (code == CODE_OK && asked->like) {
        code = conclude(in, open_movie(file, in, asked->encoding));
    }
    if (code != CODE_OK) {
        return code;
    }
    if (disk_is_same_file(in, out)) {
        print_diagnostic(out, "it is the input itself, so it stays as it is");
        return format_by_extension(in) == format_by_extension(out) ? CODE_OK : CODE_USAGE;
    }
    note_what_is_left_behind(file);
    code = conclude(out, format_by_extension(out) == FORMAT_CSV
                             ? disk_replace(out, fill_csv, file)
                             : tas_movie_save_file(file->movie, out));
    for (size_t i = 0; i < file->said.count && code == CODE_OK; i++) {
        print_diagnostic(in, file->said.lines[i]);
    }
    return code;
}

int run_convert(const request *asked) {
    file_format target = format_by_extension(asked->paths[1]);
    if (target != FORMAT_TASL && target != FORMAT_CSV) {
        print_diagnostic(asked->paths[1], "the output's extension must be .tasl or .csv");
        return CODE_USAGE;
    }
    if (asked->like && format_by_extension(asked->paths[0]) != FORMAT_CSV) {
        print_diagnostic(asked->paths[0], "--like is for reading a .csv");
        return CODE_USAGE;
    }
    document file = {0};
    int code = convert(asked, &file);
    document_close(&file);
    return code;
}
