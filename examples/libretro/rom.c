#include "rom.h"

#include "core.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

/* A disc's image is not held in memory for its hash alone. */
static bool read_pieces(rom_file *out, FILE *file, XXH3_state_t *hash, bool bytes_wanted) {
    static uint8_t piece[1 << 20];
    XXH3_128bits_reset(hash);
    for (size_t size; (size = fread(piece, 1, sizeof piece, file)) > 0; out->size += size) {
        XXH3_128bits_update(hash, piece, size);
        if (bytes_wanted) {
            uint8_t *bytes = realloc(out->bytes, out->size + size);
            if (!bytes) {
                return false;
            }
            memcpy(bytes + out->size, piece, size);
            out->bytes = bytes;
        }
    }
    XXH128_hash_t digest = XXH3_128bits_digest(hash);
    snprintf(out->hash, sizeof out->hash, "%016" PRIx64 "%016" PRIx64, digest.high64, digest.low64);
    return !ferror(file);
}

tas_status rom_read(rom_file *out, const char *path, bool bytes_wanted) {
    *out = (rom_file){0};
    FILE *file = fopen(path, "rb");
    if (!file) {
        return core_fail(path, strerror(errno));
    }
    XXH3_state_t *hash = XXH3_createState();
    tas_status status = TAS_OK;
    if (!hash || !read_pieces(out, file, hash, bytes_wanted)) {
        status = core_fail(path, strerror(errno));
    } else if (out->size == 0) {
        status = core_fail(path, "the file is empty");
    }
    XXH3_freeState(hash);
    fclose(file);
    return status;
}
