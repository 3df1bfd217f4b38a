#define _XOPEN_SOURCE 700
#define _DARWIN_C_SOURCE
#define _FILE_OFFSET_BITS 64
#include "disk.h"

#include "columns.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    READ_SIZE = 1 << 16
};

static tas_status refusal(const char *action) {
    return FAIL(TAS_ERROR_IO, "cannot %s it: %s", action, strerror(errno));
}

static tas_status read_stream(FILE *file, buffer *out) {
    struct stat about;
    uint64_t size = fstat(fileno(file), &about) == 0 ? (uint64_t)about.st_size : 0;
    while (!feof(file)) {
        if (size > MAX_BYTES || out->size + (uint64_t)1 > MAX_BYTES + 1) {
            return FAIL(TAS_ERROR_LIMIT, "it is larger than the limit of 8 GiB");
        }
        TRY(buffer_reserve(out, READ_SIZE));
        out->size += fread(out->bytes + out->size, 1, READ_SIZE, file);
        out->bytes[out->size] = '\0';
        if (ferror(file)) {
            return refusal("read");
        }
    }
    return TAS_OK;
}

tas_status disk_read(const char *path, buffer *out) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        return refusal("open");
    }
    tas_status status = read_stream(file, out);
    fclose(file);
    return status;
}

bool disk_is_same_file(const char *left, const char *right) {
    struct stat a;
    struct stat b;
    return stat(left, &a) == 0 && stat(right, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

static tas_status choose_mode(const char *path, mode_t *mode) {
    struct stat about;
    if (stat(path, &about) != 0) {
        mode_t mask = umask(0);
        umask(mask);
        *mode = 0666 & ~mask;
        return TAS_OK;
    }
    *mode = about.st_mode & 0777;
    if (!S_ISREG(about.st_mode)) {
        return FAIL(TAS_ERROR_IO, "cannot replace it: it is not a regular file");
    }
    return access(path, W_OK) == 0 ? TAS_OK : refusal("replace");
}

static bool reaches_the_disk(int descriptor) {
#ifdef F_FULLFSYNC
    /* On macOS, fsync stops at the drive's cache. */
    if (fcntl(descriptor, F_FULLFSYNC) == 0) {
        return true;
    }
#endif
    return fsync(descriptor) == 0;
}

/* Makes the rename durable. Some file systems cannot, and the file is whole either way. */
static void sync_folder_of(char *path) {
    int folder = open(dirname(path), O_RDONLY);
    if (folder >= 0) {
        reaches_the_disk(folder);
        close(folder);
    }
}

static tas_status replace(const char *path, char *draft, tas_status (*fill)(void *, FILE *),
                          void *user) {
    mode_t mode = 0;
    TRY(choose_mode(path, &mode));
    int descriptor = mkstemp(draft);
    if (descriptor < 0) {
        return refusal("write");
    }
    fchmod(descriptor, mode);
    FILE *file = fdopen(descriptor, "wb");
    tas_status status = file ? fill(user, file) : refusal("write");
    if (status == TAS_OK && (fflush(file) != 0 || ferror(file) || !reaches_the_disk(descriptor))) {
        status = refusal("write");
    }
    if ((file ? fclose(file) : close(descriptor)) != 0 && status == TAS_OK) {
        status = refusal("write");
    }
    if (status == TAS_OK && rename(draft, path) != 0) {
        status = refusal("replace");
    }
    if (status == TAS_OK) {
        sync_folder_of(draft);
    } else {
        unlink(draft);
    }
    return status;
}

tas_status disk_replace(const char *path, tas_status (*fill)(void *user, FILE *out), void *user) {
    char *resolved = realpath(path, NULL); /* so that a link stays a link */
    path = resolved ? resolved : path;
    const char *slash = strrchr(path, '/');
    buffer draft = {0};
    tas_status status = buffer_add(&draft, (span){path, slash ? (size_t)(slash + 1 - path) : 0});
    if (status == TAS_OK) {
        status = buffer_add(&draft, span_of(".tasline-XXXXXX"));
    }
    if (status == TAS_OK) {
        status = replace(path, draft.bytes, fill, user);
    }
    buffer_free(&draft);
    free(resolved);
    return status;
}
