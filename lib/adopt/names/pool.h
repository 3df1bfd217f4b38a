/* The memory of one reading of a file, which is freed all at once, and the reading's first failure.
 * A failure sticks, so that the readers need check only where they use a result. */
#ifndef TAS_ADOPT_POOL_H
#define TAS_ADOPT_POOL_H

#include "adopt/failure.h"

/* Zero makes an empty one. */
typedef struct tas_pool {
    union tas_pool_link *last;
    tas_status status;
} tas_pool;

/* An array that grows in a pool. Zero makes an empty one. */
typedef struct tas_list {
    void *items;
    size_t count;
    size_t capacity;
} tas_list;

void tas_pool_release(tas_pool *pool);

/* Sets the status and tas_last_error(), unless the pool has failed already. Yields the status. */
#define POOL_FAIL(pool, failure, ...)                                                              \
    ((pool)->status = (pool)->status == TAS_OK ? ADOPT_ERROR(failure, __VA_ARGS__) : (pool)->status)

/* Zeroed bytes, or null. */
void *tas_pool_allocate(tas_pool *pool, size_t size);

/* The text, or "" if memory ran out. */
__attribute__((format(printf, 2, 3))) const char *tas_pool_format(tas_pool *pool,
                                                                  const char *format, ...);

/* Appends a copy of the item, if there is memory for it. */
void tas_list_add(tas_pool *pool, tas_list *list, const void *item, size_t size);

void tas_list_sort(tas_list *list, size_t size, int (*compare)(const void *, const void *));

#endif
