#include "base/bits.h"
#include "base/error.h"
#include "base/file_system.h"

#include <stdio.h>
#include <string.h>

enum {
    LONGEST_STEM = 200 /* leaves room for a suffix within the usual 255 bytes */
};

tas_status tas_temporary_path(const char *path, const char *name, unsigned slot, char *out) {
    size_t stem = tas_min(strlen(name), LONGEST_STEM);
    while (stem > 0 && ((unsigned char)name[stem] & 0xC0) == 0x80) {
        stem--;
    }
    int length = snprintf(out, TAS_PATH_SIZE, "%.*s.%.*s.tas-%u.tmp", (int)(name - path), path,
                          (int)stem, name, slot);
    return length < TAS_PATH_SIZE ? TAS_OK : TAS_ERROR(TAS_ERROR_IO, "the path is too long");
}
