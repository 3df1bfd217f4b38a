/* Addresses that are reserved first, and backed by memory only as they are needed. */
#ifndef TAS_BASE_PAGES_H
#define TAS_BASE_PAGES_H

#include <tasline/base.h>

enum {
    TAS_PAGES_STEP = 64 * 1024 /* sizes and offsets here are multiples of it */
};

/* Null if the system refuses. */
void *tas_pages_reserve(size_t size);
void tas_pages_release(void *start, size_t size);

/* Makes reserved pages readable and writable; false if the system refuses. */
bool tas_pages_commit(void *start, size_t size);

#endif
