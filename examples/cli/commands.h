/* The tool's commands. Each prints its own failures, and returns the exit code. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "document.h"
#include "print.h"

enum {
    CODE_OK = 0,
    CODE_DIFFERENT = 1,
    CODE_USAGE = 2,
    CODE_BAD_FILE = 3,
    CODE_SYSTEM = 4
};

typedef struct request {
    char **paths;
    int path_count;
    bool json;
    const char *like;
    const char *encoding;
} request;

int run_info(const request *asked);
int run_dump(const request *asked);
int run_diff(const request *asked);
int run_verify(const request *asked);
int run_convert(const request *asked);
int run_describe(const request *asked);

/* The exit code of a status. It prints the cause of a failure. */
static inline int conclude(const char *path, tas_status status) {
    if (status == TAS_OK) {
        return CODE_OK;
    }
    print_diagnostic(path, tas_last_error());
    bool system =
        status == TAS_ERROR_IO || status == TAS_ERROR_MISSING || status == TAS_ERROR_MEMORY;
    return system ? CODE_SYSTEM : CODE_BAD_FILE;
}

#endif
