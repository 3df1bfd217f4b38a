/* The kernel's record of which pages were written. Any of it may be refused, at any time. */
#ifndef TAS_SHADOW_WATCH_H
#define TAS_SHADOW_WATCH_H

#include "shadow/region.h"

/* It starts zeroed, and opens when it is first needed. */
typedef struct tas_watch {
    uint8_t *opened; /* a page whose first byte is set, except in a forked child */
    size_t page_size;
    int faults;
    int page_map;
} tas_watch;

/* Starts on the whole pages among `size` bytes; false if there are none, or on a refusal. */
bool tas_watch_add(tas_watch *watch, const uint8_t *bytes, size_t size);
void tas_watch_remove(tas_watch *watch, const uint8_t *bytes, size_t size);
void tas_watch_close(tas_watch *watch);

/* Whether it was opened by this very process. */
bool tas_watch_works(const tas_watch *watch);

/* Sets TAS_STALE_LIVE wherever the live bytes, which were added, may have been written since the
 * last call. After a refusal it gives false, and writes may have been missed. */
bool tas_watch_collect(tas_watch *watch, tas_region *region);

#endif
