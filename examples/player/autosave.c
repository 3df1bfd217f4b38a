#define _DEFAULT_SOURCE
#define _DARWIN_C_SOURCE

#include "autosave.h"

#include <stdio.h>
#include <string.h>

enum {
    MOST_JOURNALS = 16
};

#ifdef _WIN32
#include <windows.h>

typedef struct wide_path {
    wchar_t letters[AUTOSAVE_PATH_SIZE + 16];
} wide_path;

static const wchar_t *widen(const char *path, wide_path *wide) {
    wide->letters[0] = L'\0';
    MultiByteToWideChar(CP_UTF8, 0, path, -1, wide->letters, AUTOSAVE_PATH_SIZE + 16);
    return wide->letters;
}

static bool take_lock(const char *path, intptr_t *lock) {
    wide_path wide;
    HANDLE file = CreateFileW(widen(path, &wide), GENERIC_WRITE, 0, NULL, OPEN_ALWAYS, 0, NULL);
    *lock = (intptr_t)file;
    return file != INVALID_HANDLE_VALUE;
}

static void drop_lock(intptr_t lock) {
    CloseHandle((HANDLE)lock);
}

static void move_file(const char *from, const char *to) {
    wide_path wide_from, wide_to;
    MoveFileExW(widen(from, &wide_from), widen(to, &wide_to), MOVEFILE_REPLACE_EXISTING);
}

static void delete_file(const char *path) {
    wide_path wide;
    DeleteFileW(widen(path, &wide));
}

bool file_exists(const char *path) {
    wide_path wide;
    return GetFileAttributesW(widen(path, &wide)) != INVALID_FILE_ATTRIBUTES;
}
#else
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

static bool take_lock(const char *path, intptr_t *lock) {
    int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (file >= 0 && flock(file, LOCK_EX | LOCK_NB) != 0) {
        close(file);
        file = -1;
    }
    *lock = file;
    return file >= 0;
}

static void drop_lock(intptr_t lock) {
    close((int)lock);
}

static void move_file(const char *from, const char *to) {
    rename(from, to);
}

static void delete_file(const char *path) {
    remove(path);
}

bool file_exists(const char *path) {
    return access(path, F_OK) == 0;
}
#endif

static bool claim_first(autosave *autosave, const char *stem, bool left_behind) {
    for (int number = 1; number <= MOST_JOURNALS && !autosave->claimed; number++) {
        char lock_path[AUTOSAVE_PATH_SIZE];
        if (snprintf(autosave->path, AUTOSAVE_PATH_SIZE, "%s-%d.tasl", stem, number) >=
                AUTOSAVE_PATH_SIZE ||
            snprintf(lock_path, AUTOSAVE_PATH_SIZE, "%s-%d.lock", stem, number) >=
                AUTOSAVE_PATH_SIZE) {
            return false;
        }
        autosave->claimed =
            file_exists(autosave->path) == left_behind && take_lock(lock_path, &autosave->lock);
    }
    return autosave->claimed;
}

bool autosave_claim(autosave *autosave, const char *stem, bool to_recover) {
    autosave->claimed = false;
    return claim_first(autosave, stem, to_recover) || claim_first(autosave, stem, !to_recover);
}

void autosave_set_aside(const autosave *autosave) {
    char aside[AUTOSAVE_PATH_SIZE + 16];
    int length = (int)(strlen(autosave->path) - strlen(".tasl"));
    snprintf(aside, sizeof aside, "%.*s-old.tasl", length, autosave->path);
    move_file(autosave->path, aside);
}

void autosave_release(autosave *autosave, bool keep_journal) {
    if (autosave->claimed) {
        if (!keep_journal) {
            delete_file(autosave->path);
        }
        drop_lock(autosave->lock);
        autosave->claimed = false;
    }
}
