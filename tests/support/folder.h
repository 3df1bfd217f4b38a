/* A scratch folder for a test to work in. Define _DEFAULT_SOURCE before any include. */
#ifndef TESTS_SUPPORT_FOLDER_H
#define TESTS_SUPPORT_FOLDER_H

#include "support/support.h"

#include <dirent.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

static inline void enter_scratch_folder(void) {
    char path[] = "/tmp/tasline-test-XXXXXX";
    REQUIRE(mkdtemp(path) && chdir(path) == 0, "no scratch folder");
}

/* Calls `visit`, if any, with each name in the current folder, and counts them. */
static inline size_t list_files(int (*visit)(const char *name)) {
    DIR *folder = opendir(".");
    REQUIRE(folder, "cannot list the folder");
    size_t count = 0;
    for (struct dirent *file; (file = readdir(folder));) {
        if (strcmp(file->d_name, ".") != 0 && strcmp(file->d_name, "..") != 0) {
            count++;
            REQUIRE(!visit || visit(file->d_name) == 0, "failed on %s", file->d_name);
        }
    }
    closedir(folder);
    return count;
}

static inline void leave_scratch_folder(void) {
    char path[256];
    REQUIRE(getcwd(path, sizeof path) && strstr(path, "/tasline-test-"), "not a scratch folder");
    list_files(remove);
    rmdir(path);
}

/* Makes writes past this size fail, as on a full disk. */
static inline void limit_file_size(rlim_t size) {
    struct rlimit limit;
    REQUIRE(getrlimit(RLIMIT_FSIZE, &limit) == 0, "no limit");
    limit.rlim_cur = size < limit.rlim_max ? size : limit.rlim_max;
    REQUIRE(signal(SIGXFSZ, SIG_IGN) != SIG_ERR && setrlimit(RLIMIT_FSIZE, &limit) == 0, "limit");
}

#endif
