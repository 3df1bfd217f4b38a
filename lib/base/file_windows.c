#include "base/file_system.h"

#include "base/bits.h"
#include "base/error.h"

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <string.h>

enum {
    SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
    KEPT_ATTRIBUTES = FILE_ATTRIBUTE_HIDDEN | FILE_ATTRIBUTE_NOT_CONTENT_INDEXED,
    SECURITY_SIZE = 4096
};

typedef struct wide_path {
    wchar_t text[TAS_PATH_SIZE];
} wide_path;

static tas_status refusal(DWORD code) {
    wchar_t wide[256];
    char text[3 * TAS_COUNT(wide)];
    DWORD length = FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, NULL,
                                  code, 0, wide, (DWORD)TAS_COUNT(wide), NULL);
    while (length > 0 && (wide[length - 1] <= L' ' || wide[length - 1] == L'.')) {
        length--;
    }
    int size = WideCharToMultiByte(CP_UTF8, 0, wide, (int)length, text, sizeof text, NULL, NULL);
    return TAS_ERROR(TAS_ERROR_IO, "%.*s (error %lu)", size, text, code);
}

static tas_status refusal_to_find(DWORD code) {
    tas_status status = refusal(code);
    return code == ERROR_FILE_NOT_FOUND || code == ERROR_PATH_NOT_FOUND ? TAS_ERROR_MISSING
                                                                        : status;
}

static tas_status widen(const char *path, wide_path *out) {
    int length =
        MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, out->text, TAS_PATH_SIZE);
    return length > 0 ? TAS_OK : refusal(GetLastError());
}

static tas_status refuse_folder(DWORD attributes) {
    bool folder = attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY);
    return folder ? TAS_ERROR(TAS_ERROR_IO, "it is a directory") : TAS_OK;
}

static tas_status open_existing(const char *path, DWORD access, HANDLE *out) {
    wide_path wide;
    TAS_TRY(widen(path, &wide));
    TAS_TRY(refuse_folder(GetFileAttributesW(wide.text)));
    *out = CreateFileW(wide.text, access, SHARE_ALL, NULL, OPEN_EXISTING, 0, NULL);
    return *out != INVALID_HANDLE_VALUE ? TAS_OK : refusal_to_find(GetLastError());
}

tas_status tas_system_open(const char *path, tas_source *out) {
    HANDLE file = NULL;
    TAS_TRY(open_existing(path, GENERIC_READ, &file));
    LARGE_INTEGER size;
    bool known = GetFileType(file) == FILE_TYPE_DISK && GetFileSizeEx(file, &size);
    *out = (tas_source){(intptr_t)file, known ? (uint64_t)size.QuadPart : 0};
    return TAS_OK;
}

tas_status tas_system_read(tas_source *source, void *bytes, size_t size, size_t *got) {
    DWORD count = 0;
    bool read = ReadFile((HANDLE)source->handle, bytes, (DWORD)size, &count, NULL);
    *got = count;
    return read || GetLastError() == ERROR_BROKEN_PIPE ? TAS_OK : refusal(GetLastError());
}

void tas_system_close(tas_source *source) {
    CloseHandle((HANDLE)source->handle);
}

static tas_status write_all(HANDLE file, const uint8_t *bytes, size_t size, bool durable) {
    for (size_t done = 0; done < size;) {
        DWORD count = 0;
        if (!WriteFile(file, bytes + done, (DWORD)tas_min(size - done, TAS_TRANSFER_LIMIT), &count,
                       NULL)) {
            return refusal(GetLastError());
        }
        if (count == 0) {
            return refusal(ERROR_DISK_FULL);
        }
        done += count;
    }
    return !durable || FlushFileBuffers(file) ? TAS_OK : refusal(GetLastError());
}

/* Gives the path of the file itself, past any links, in both encodings. */
static tas_status follow_links(HANDLE file, wide_path *wide, char *out) {
    wide_path final;
    DWORD length = GetFinalPathNameByHandleW(file, final.text, TAS_PATH_SIZE, 0);
    if (length > 0 && length < TAS_PATH_SIZE) {
        *wide = final;
    }
    int size = WideCharToMultiByte(CP_UTF8, 0, wide->text, -1, out, TAS_PATH_SIZE, NULL, NULL);
    return size > 0 ? TAS_OK : refusal(GetLastError());
}

static const char *name_in(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && !strchr("\\/:", name[-1])) {
        name--;
    }
    return name;
}

/* A writer does not share its temporary file for writing, so one that opens was abandoned. */
static tas_status create_temporary(const char *target, DWORD attributes, wide_path *path,
                                   HANDLE *out) {
    for (unsigned slot = 0; slot < TAS_TEMPORARY_SLOTS; slot++) {
        char narrow[TAS_PATH_SIZE];
        TAS_TRY(tas_temporary_path(target, name_in(target), slot, narrow));
        TAS_TRY(widen(narrow, path));
        *out = CreateFileW(path->text, GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_DELETE, NULL,
                           CREATE_ALWAYS, attributes, NULL);
        if (*out != INVALID_HANDLE_VALUE) {
            return TAS_OK;
        }
        if (GetLastError() != ERROR_SHARING_VIOLATION) {
            return refusal(GetLastError());
        }
    }
    return TAS_ERROR(TAS_ERROR_IO, "too many others are writing it");
}

/* As far as it can: FAT has no permissions. */
static void inherit(const wide_path *old, const wide_path *temporary) {
    uint64_t security[SECURITY_SIZE / sizeof(uint64_t)];
    DWORD size = 0;
    if (GetFileSecurityW(old->text, DACL_SECURITY_INFORMATION, security, sizeof security, &size)) {
        SetFileSecurityW(temporary->text, DACL_SECURITY_INFORMATION, security);
    }
}

static tas_status replace_regular(const char *path, const wide_path *target, const void *bytes,
                                  size_t size) {
    DWORD attributes = GetFileAttributesW(target->text);
    bool exists = attributes != INVALID_FILE_ATTRIBUTES;
    TAS_TRY(refuse_folder(attributes));
    wide_path temporary;
    HANDLE file = NULL;
    TAS_TRY(create_temporary(path, exists ? attributes & KEPT_ATTRIBUTES : 0, &temporary, &file));
    if (exists) {
        inherit(target, &temporary);
    }
    tas_status status = write_all(file, bytes, size, true);
    if (status == TAS_OK && !MoveFileExW(temporary.text, target->text,
                                         MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)) {
        status = refusal(GetLastError());
    }
    if (status != TAS_OK) {
        DeleteFileW(temporary.text);
    }
    CloseHandle(file);
    return status;
}

tas_status tas_system_replace(const char *path, const void *bytes, size_t size) {
    wide_path target;
    TAS_TRY(widen(path, &target));
    HANDLE old = NULL;
    tas_status status = open_existing(path, GENERIC_WRITE, &old);
    if (status != TAS_OK) {
        return status == TAS_ERROR_MISSING ? replace_regular(path, &target, bytes, size) : status;
    }
    char final[TAS_PATH_SIZE];
    bool regular = GetFileType(old) == FILE_TYPE_DISK;
    status = regular ? follow_links(old, &target, final) : write_all(old, bytes, size, false);
    CloseHandle(old);
    return regular && status == TAS_OK ? replace_regular(final, &target, bytes, size) : status;
}

tas_status tas_system_append(const char *path, const void *bytes, size_t size, bool durable) {
    HANDLE file = NULL;
    TAS_TRY(open_existing(path, GENERIC_WRITE, &file));
    LARGE_INTEGER end = {.QuadPart = 0};
    tas_status status = TAS_OK;
    if (!SetFilePointerEx(file, end, &end, FILE_END)) {
        status = refusal(GetLastError());
    } else {
        status = write_all(file, bytes, size, durable);
        if (status != TAS_OK &&
            !(SetFilePointerEx(file, end, NULL, FILE_BEGIN) && SetEndOfFile(file))) {
            tas_message_prefix("a torn record stays at its end");
        }
    }
    CloseHandle(file);
    return status;
}

tas_file_stamp tas_file_get_stamp(const char *path) {
    tas_file_stamp stamp = {0};
    HANDLE file = NULL;
    if (open_existing(path, FILE_READ_ATTRIBUTES, &file) != TAS_OK) {
        return stamp;
    }
    BY_HANDLE_FILE_INFORMATION facts;
    if (GetFileInformationByHandle(file, &facts)) {
        stamp.size = (uint64_t)facts.nFileSizeHigh << 32 | facts.nFileSizeLow;
        stamp.identity = (uint64_t)facts.nFileIndexHigh << 32 | facts.nFileIndexLow;
        stamp.time = (uint64_t)facts.ftLastWriteTime.dwHighDateTime << 32 |
                     facts.ftLastWriteTime.dwLowDateTime;
    }
    CloseHandle(file);
    return stamp;
}

tas_status tas_system_remove(const char *path) {
    wide_path wide;
    TAS_TRY(widen(path, &wide));
    return DeleteFileW(wide.text) ? TAS_OK : refusal_to_find(GetLastError());
}

#endif
