#include "levels.h"

#include "tiled.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_MAP_BYTES = 4 << 20
};

tas_status floodfill_load_built_in(campaign *out) {
    tas_status status = floodfill_map_count <= MOST_LEVELS ? TAS_OK : tas_fail("too many levels");
    for (size_t i = 0; i < floodfill_map_count && status == TAS_OK; i++) {
        const embedded_map *map = &floodfill_maps[i];
        status = tiled_read(map->name, map->bytes, map->size, &out->levels[i]);
    }
    if (status == TAS_OK) {
        out->count = (uint8_t)floodfill_map_count;
    }
    return status;
}

static tas_status refuse(const char *path, const char *cause) {
    char message[1024];
    snprintf(message, sizeof message, "%s: %s", path, cause);
    return tas_fail(message);
}

static tas_status read_map(const char *path, FILE *file, level *out) {
    char *bytes = malloc(MOST_MAP_BYTES + 1);
    if (!bytes) {
        return refuse(path, "out of memory");
    }
    size_t size = fread(bytes, 1, MOST_MAP_BYTES + 1, file);
    tas_status status;
    if (ferror(file)) {
        status = refuse(path, strerror(errno));
    } else if (size > MOST_MAP_BYTES) {
        status = refuse(path, "a map may be at most 4 MiB");
    } else {
        status = tiled_read(path, bytes, size, out);
    }
    free(bytes);
    return status;
}

tas_status floodfill_load_file(const char *path, campaign *out) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        return refuse(path, strerror(errno));
    }
    tas_status status = read_map(path, file, &out->levels[0]);
    fclose(file);
    if (status == TAS_OK) {
        out->count = 1;
    }
    return status;
}
