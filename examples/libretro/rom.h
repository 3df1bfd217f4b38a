/* A ROM's file, and the hash by which a movie knows it. */
#ifndef LIBRETRO_ROM_H
#define LIBRETRO_ROM_H

#include <tasline/base.h>

/* The key of that hash among a movie's texts. */
#define ROM_HASH_KEY "rom-xxh128"

typedef struct rom_file {
    void *bytes; /* the caller's to free, whatever happens; null unless they were wanted */
    size_t size;
    char hash[33]; /* as `xxhsum -H2` prints it */
} rom_file;

tas_status rom_read(rom_file *out, const char *path, bool bytes_wanted);

#endif
