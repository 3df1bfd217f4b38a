#define _DEFAULT_SOURCE
#define _DARWIN_C_SOURCE
#ifndef _FILE_OFFSET_BITS
#define _FILE_OFFSET_BITS 64
#endif

#include "base/file_system.h"

#include "base/bits.h"
#include "base/error.h"

#ifndef _WIN32

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* Emscripten has one user, and aborts on the flag. */
#ifdef __EMSCRIPTEN__
#define AS_EFFECTIVE_USER 0
#else
#define AS_EFFECTIVE_USER AT_EACCESS
#endif

enum {
    LINK_LIMIT = 40
};

static tas_status refusal(int code) {
    return TAS_ERROR(TAS_ERROR_IO, "%s", strerror(code));
}

static tas_status refusal_to_find(int code) {
    return TAS_ERROR(code == ENOENT ? TAS_ERROR_MISSING : TAS_ERROR_IO, "%s", strerror(code));
}

static int open_file(const char *path, int flags, mode_t mode) {
    int file = -1;
    do {
        file = open(path, flags | O_CLOEXEC | O_NOCTTY, mode);
    } while (file < 0 && errno == EINTR);
    return file;
}

tas_status tas_system_open(const char *path, tas_source *out) {
    int file = open_file(path, O_RDONLY, 0);
    if (file < 0) {
        return refusal_to_find(errno);
    }
    struct stat facts;
    tas_status status = TAS_OK;
    if (fstat(file, &facts) != 0) {
        status = refusal(errno);
    } else if (S_ISDIR(facts.st_mode)) {
        status = refusal(EISDIR);
    } else {
        *out = (tas_source){file, S_ISREG(facts.st_mode) ? (uint64_t)facts.st_size : 0};
        return TAS_OK;
    }
    close(file);
    return status;
}

tas_status tas_system_read(tas_source *source, void *bytes, size_t size, size_t *got) {
    ssize_t count = 0;
    do {
        count = read((int)source->handle, bytes, size);
    } while (count < 0 && errno == EINTR);
    *got = count < 0 ? 0 : (size_t)count;
    return count < 0 ? refusal(errno) : TAS_OK;
}

void tas_system_close(tas_source *source) {
    close((int)source->handle);
}

static tas_status write_all(int file, const uint8_t *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t count = write(file, bytes + done, tas_min(size - done, TAS_TRANSFER_LIMIT));
        if (count > 0) {
            done += (size_t)count;
        } else if (count == 0 || errno != EINTR) {
            return refusal(count == 0 ? ENOSPC : errno);
        }
    }
    return TAS_OK;
}

static tas_status flush(int file) {
#ifdef F_FULLFSYNC
    /* On macOS, fsync stops at the drive's cache. */
    if (fcntl(file, F_FULLFSYNC) == 0) {
        return TAS_OK;
    }
#endif
    while (fsync(file) != 0) {
        if (errno != EINTR) {
            /* Some file systems have nothing to flush, or no way to. */
            return errno == EINVAL || errno == ENOTSUP ? TAS_OK : refusal(errno);
        }
    }
    return TAS_OK;
}

static size_t folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash + 1 - path) : 0;
}

/* Unlike realpath, it also follows a link to a file that is yet to be made. */
static tas_status follow_links(const char *path, char *out) {
    char link[TAS_PATH_SIZE];
    size_t length = strlen(path);
    size_t kept = 0;
    for (int followed = 0; followed <= LINK_LIMIT; followed++) {
        if (kept + length >= TAS_PATH_SIZE) {
            return refusal(ENAMETOOLONG);
        }
        memcpy(out + kept, path, length);
        out[kept + length] = '\0';
        ssize_t link_length = readlink(out, link, sizeof link);
        if (link_length <= 0) {
            return TAS_OK;
        }
        path = link;
        length = (size_t)link_length;
        kept = link[0] == '/' ? 0 : folder_length(out);
    }
    return refusal(ELOOP);
}

/* A writer holds a lock on its temporary file, and only the holder renames or removes it. */
static bool claim(int file, const char *path) {
    struct stat opened;
    struct stat named;
    if (flock(file, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        return false;
    }
    return fstat(file, &opened) == 0 && lstat(path, &named) == 0 && opened.st_dev == named.st_dev &&
           opened.st_ino == named.st_ino;
}

static void remove_if_abandoned(const char *path) {
    /* NFS gives an exclusive lock only on a file that is open for writing. */
    int file = open_file(path, O_WRONLY | O_NOFOLLOW | O_NONBLOCK, 0);
    if (file >= 0) {
        if (claim(file, path)) {
            unlink(path);
        }
        close(file);
    }
}

static void remove_abandoned(const char *target, char *path) {
    const char *name = target + folder_length(target);
    for (unsigned slot = 0; slot < TAS_TEMPORARY_SLOTS; slot++) {
        if (tas_temporary_path(target, name, slot, path) == TAS_OK) {
            remove_if_abandoned(path);
        }
    }
}

static tas_status create_temporary(const char *target, mode_t mode, char *path, int *out) {
    remove_abandoned(target, path);
    for (unsigned slot = 0; slot < TAS_TEMPORARY_SLOTS; slot++) {
        TAS_TRY(tas_temporary_path(target, target + folder_length(target), slot, path));
        *out = open_file(path, O_WRONLY | O_CREAT | O_EXCL, mode);
        if (*out < 0 && errno != EEXIST) {
            return refusal(errno);
        }
        if (*out >= 0) {
            if (claim(*out, path)) {
                return TAS_OK;
            }
            close(*out);
        }
    }
    return TAS_ERROR(TAS_ERROR_IO, "too many others are writing it");
}

/* As far as it can: only root may give a file away, and FAT has no permissions. */
static void inherit(int file, const struct stat *old) {
    mode_t mode = old->st_mode & 0777;
    if (fchown(file, old->st_uid, old->st_gid) != 0 && fchown(file, (uid_t)-1, old->st_gid) != 0) {
        /* The group is another, which gets no more than everybody had. */
        mode &= (mode_t)(0707 | mode << 3);
    }
    fchmod(file, mode);
}

/* Makes the renaming durable. It cuts `target` down to its folder. */
static tas_status flush_folder(char *target) {
    target[folder_length(target)] = '\0';
    int folder = open_file(*target ? target : ".", O_RDONLY, 0);
    if (folder < 0) {
        return TAS_OK; /* a folder may let us write and yet not read */
    }
    tas_status status = flush(folder);
    close(folder);
    return status == TAS_OK
               ? TAS_OK
               : TAS_ERROR_IN(status, "the new file is in place, but may not outlive a power cut");
}

static tas_status replace_regular(const char *path, const struct stat *old, const void *bytes,
                                  size_t size) {
    char target[TAS_PATH_SIZE];
    char temporary[TAS_PATH_SIZE];
    int file = -1;
    TAS_TRY(follow_links(path, target));
    TAS_TRY(create_temporary(target, old ? 0600 : 0666, temporary, &file));
    tas_status status = write_all(file, bytes, size);
    if (status == TAS_OK) {
        if (old) {
            inherit(file, old);
        }
        status = flush(file);
    }
    if (status == TAS_OK && rename(temporary, target) != 0) {
        status = refusal(errno);
    }
    if (status != TAS_OK) {
        unlink(temporary);
    }
    close(file);
    return status == TAS_OK ? flush_folder(target) : status;
}

static tas_status write_in_place(const char *path, const void *bytes, size_t size) {
    int file = open_file(path, O_WRONLY, 0);
    if (file < 0) {
        return refusal(errno);
    }
    tas_status status = write_all(file, bytes, size);
    close(file);
    return status;
}

tas_status tas_system_replace(const char *path, const void *bytes, size_t size) {
    struct stat old;
    if (stat(path, &old) != 0) {
        return errno == ENOENT ? replace_regular(path, NULL, bytes, size) : refusal(errno);
    }
    if (!S_ISREG(old.st_mode)) {
        return write_in_place(path, bytes, size);
    }
    /* Renaming would get past a file that its owner has made read-only. */
    if (faccessat(AT_FDCWD, path, W_OK, AS_EFFECTIVE_USER) != 0 && errno == EACCES) {
        return refusal(errno);
    }
    return replace_regular(path, &old, bytes, size);
}

tas_status tas_system_append(const char *path, const void *bytes, size_t size, bool durable) {
    int file = open_file(path, O_WRONLY | O_APPEND, 0);
    if (file < 0) {
        return refusal_to_find(errno);
    }
    off_t end = lseek(file, 0, SEEK_END);
    tas_status status = write_all(file, bytes, size);
    if (status == TAS_OK && durable) {
        status = flush(file);
    }
    if (status != TAS_OK && end >= 0 && ftruncate(file, end) != 0) {
        tas_message_prefix("a torn record stays at its end");
    }
    close(file);
    return status;
}

tas_file_stamp tas_file_get_stamp(const char *path) {
    struct stat facts;
    if (stat(path, &facts) != 0) {
        return (tas_file_stamp){0};
    }
#ifdef __APPLE__
    struct timespec changed = facts.st_mtimespec;
#else
    struct timespec changed = facts.st_mtim;
#endif
    uint64_t time = (uint64_t)changed.tv_sec * 1000000000U + (uint64_t)changed.tv_nsec;
    return (tas_file_stamp){(uint64_t)facts.st_size, (uint64_t)facts.st_ino, time};
}

tas_status tas_system_remove(const char *path) {
    return unlink(path) == 0 ? TAS_OK : refusal_to_find(errno);
}

#endif
