/* `tasline describe`: prints field tables from a program's debug information. */
#include "adopt/names/describe.h"
#include "commands.h"

int run_describe(const request *asked) {
    size_t types = (size_t)asked->path_count - 1;
    return conclude(NULL, tas_describe(asked->paths[0], asked->paths + 1, types, stdout, stderr));
}
