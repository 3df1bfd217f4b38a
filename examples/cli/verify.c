/* `tasline verify`: opens each file whole, and goes on after a bad one. */
#include "commands.h"

static tas_status check(document *file, const char *path, const char *encoding) {
    TRY(document_open(file, path, encoding));
    tas_movie_info info = {0};
    if (file->movie) {
        tas_movie_get_info(file->movie, &info);
    }
    if (info.damage) {
        return FAIL(TAS_ERROR_CORRUPT, "%s; `tasline convert` saves the rest", info.damage);
    }
    return info.origin ? tas_snapshot_open(info.origin, info.origin_size, NULL, &file->snapshot)
                       : TAS_OK;
}

int run_verify(const request *asked) {
    int worst = CODE_OK;
    for (int i = 0; i < asked->path_count; i++) {
        document file = {0};
        int code = conclude(asked->paths[i], check(&file, asked->paths[i], asked->encoding));
        if (code == CODE_OK) {
            print_escaped(stdout, asked->paths[i]);
            puts(": ok");
        }
        document_close(&file);
        worst = code > worst ? code : worst;
    }
    return worst;
}
