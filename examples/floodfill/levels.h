/* Fills a campaign, before the state is registered. After that no file is needed. */
#ifndef FLOODFILL_LEVELS_H
#define FLOODFILL_LEVELS_H

#include "rules.h"

typedef struct embedded_map {
    const char *name;
    const unsigned char *bytes;
    size_t size;
} embedded_map;

/* The build makes these from the levels folder. */
extern const embedded_map floodfill_maps[];
extern const size_t floodfill_map_count;

tas_status floodfill_load_built_in(campaign *out);
/* A campaign of this one level. */
tas_status floodfill_load_file(const char *path, campaign *out);

#endif
