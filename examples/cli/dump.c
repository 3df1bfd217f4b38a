/* `tasline dump`: the values of a savestate, or of the one that a movie starts from. */
#include "commands.h"

static bool print_value(void *user, const tas_value *value) {
    (void)user;
    print_place(value->block, value->path);
    fputs(" = ", stdout);
    print_escaped(stdout, value->text);
    putchar('\n');
    return !ferror(stdout);
}

static tas_status open_savestate(document *file, const char *path) {
    TRY(document_open(file, path, NULL));
    if (file->snapshot) {
        return TAS_OK;
    }
    tas_movie_info info;
    tas_movie_get_info(file->movie, &info);
    return info.origin ? tas_snapshot_open(info.origin, info.origin_size, NULL, &file->snapshot)
                       : FAIL(TAS_ERROR_MISMATCH,
                              "it is a movie with no savestate; convert it to .csv for its inputs");
}

int run_dump(const request *asked) {
    document file = {0};
    int code = conclude(asked->paths[0], open_savestate(&file, asked->paths[0]));
    if (code == CODE_OK) {
        tas_snapshot_visit(file.snapshot, print_value, NULL);
    }
    document_close(&file);
    return code;
}
