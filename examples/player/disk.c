#define _DEFAULT_SOURCE
#define _DARWIN_C_SOURCE

#include "disk.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

disk_path disk_format(const char *format, ...) {
    disk_path made;
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(made.text, sizeof made.text, format, arguments);
    va_end(arguments);
    if (length < 0 || length >= DISK_PATH_SIZE) {
        made.text[0] = '\0';
    }
    return made;
}

#ifdef _WIN32
#include <windows.h>

#define SEPARATORS "/\\"
#define TICKS_UNTIL_1970 INT64_C(116444736000000000)

typedef struct wide_path {
    wchar_t letters[DISK_PATH_SIZE];
} wide_path;

static wide_path widen(const char *path) {
    wide_path wide = {{0}};
    MultiByteToWideChar(CP_UTF8, 0, path, -1, wide.letters, DISK_PATH_SIZE);
    return wide;
}

static disk_path narrow(const wchar_t *letters) {
    disk_path path = {{0}};
    WideCharToMultiByte(CP_UTF8, 0, letters, -1, path.text, DISK_PATH_SIZE - 1, NULL, NULL);
    return path;
}

disk_path disk_full_path(const char *path) {
    wide_path full;
    return _wfullpath(full.letters, widen(path).letters, DISK_PATH_SIZE) ? narrow(full.letters)
                                                                         : disk_format("%s", path);
}

bool disk_is_absolute(const char *path) {
    return path[0] && (strchr(SEPARATORS, path[0]) || path[1] == ':');
}

disk_facts disk_look(const char *path) {
    WIN32_FILE_ATTRIBUTE_DATA found;
    if (!GetFileAttributesExW(widen(path).letters, GetFileExInfoStandard, &found)) {
        return (disk_facts){0};
    }
    FILETIME time = found.ftLastWriteTime;
    int64_t ticks = (int64_t)time.dwHighDateTime << 32 | time.dwLowDateTime;
    return (disk_facts){true, (found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0,
                        (ticks - TICKS_UNTIL_1970) * 100};
}

void disk_list(const char *folder, void (*found)(void *user, const char *name), void *user) {
    WIN32_FIND_DATAW each;
    HANDLE search = FindFirstFileW(widen(disk_format("%s/*", folder).text).letters, &each);
    if (search != INVALID_HANDLE_VALUE) {
        do {
            found(user, narrow(each.cFileName).text);
        } while (FindNextFileW(search, &each));
        FindClose(search);
    }
}

FILE *disk_open(const char *path, const char *mode) {
    return _wfopen(widen(path).letters, widen(mode).letters);
}

void disk_move(const char *from, const char *to) {
    MoveFileExW(widen(from).letters, widen(to).letters, MOVEFILE_REPLACE_EXISTING);
}

void disk_delete(const char *path) {
    DeleteFileW(widen(path).letters);
}

bool disk_lock(const char *path, intptr_t *lock) {
    HANDLE file = CreateFileW(widen(path).letters, GENERIC_WRITE, 0, NULL, OPEN_ALWAYS, 0, NULL);
    *lock = (intptr_t)file;
    return file != INVALID_HANDLE_VALUE;
}

void disk_unlock(intptr_t lock) {
    CloseHandle((HANDLE)lock);
}
#else
#include <dirent.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define SEPARATORS "/"
#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

disk_path disk_full_path(const char *path) {
    const char *name = "";
    char *real = realpath(path, NULL);
    if (!real) {
        name = disk_name(path);
        real = realpath(disk_format("%.*s.", (int)(name - path), path).text, NULL);
    }
    disk_path full = real ? disk_format("%s%s%s", real, *name && real[1] ? "/" : "", name)
                          : disk_format("%s", path);
    free(real);
    return full;
}

bool disk_is_absolute(const char *path) {
    return path[0] == '/';
}

disk_facts disk_look(const char *path) {
    struct stat found;
    if (stat(path, &found) != 0) {
        return (disk_facts){0};
    }
    /* Unsigned, since a file may claim any date. */
    uint64_t changed =
        (uint64_t)found.st_mtim.tv_sec * 1000000000 + (uint64_t)found.st_mtim.tv_nsec;
    return (disk_facts){true, S_ISDIR(found.st_mode), (int64_t)changed};
}

void disk_list(const char *folder, void (*found)(void *user, const char *name), void *user) {
    DIR *listed = opendir(folder);
    if (listed) {
        for (const struct dirent *each; (each = readdir(listed));) {
            found(user, each->d_name);
        }
        closedir(listed);
    }
}

FILE *disk_open(const char *path, const char *mode) {
    return fopen(path, mode);
}

void disk_move(const char *from, const char *to) {
    rename(from, to);
}

void disk_delete(const char *path) {
    remove(path);
}

bool disk_lock(const char *path, intptr_t *lock) {
    int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (file >= 0 && flock(file, LOCK_EX | LOCK_NB) != 0) {
        close(file);
        file = -1;
    }
    *lock = file;
    return file >= 0;
}

void disk_unlock(intptr_t lock) {
    close((int)lock);
}
#endif

const char *disk_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && !strchr(SEPARATORS, name[-1])) {
        name--;
    }
    return name;
}
