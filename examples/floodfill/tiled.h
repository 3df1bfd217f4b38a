/* Reads a level from a map in Tiled's JSON format. */
#ifndef FLOODFILL_TILED_H
#define FLOODFILL_TILED_H

#include "rules.h"

/* `name` heads the message if the map is refused, and then `out` is left as it was. */
tas_status tiled_read(const char *name, const void *bytes, size_t size, level *out);

#endif
