#include "adopt/names/pool.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

union tas_pool_link {
    union tas_pool_link *previous;
    max_align_t alignment;
};

void tas_pool_release(tas_pool *pool) {
    while (pool->last) {
        union tas_pool_link *link = pool->last;
        pool->last = link->previous;
        free(link);
    }
}

void *tas_pool_allocate(tas_pool *pool, size_t size) {
    union tas_pool_link *link = size < SIZE_MAX / 2 ? calloc(1, sizeof *link + size) : NULL;
    if (!link) {
        POOL_FAIL(pool, TAS_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    link->previous = pool->last;
    pool->last = link;
    return link + 1;
}

const char *tas_pool_format(tas_pool *pool, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = tas_pool_allocate(pool, size);
    if (!text) {
        return "";
    }
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

void tas_list_add(tas_pool *pool, tas_list *list, const void *item, size_t size) {
    if (list->count == list->capacity) {
        size_t capacity = 2 * list->capacity + 4;
        void *items = tas_pool_allocate(pool, capacity * size);
        if (!items) {
            return;
        }
        list->items = list->items ? memcpy(items, list->items, list->count * size) : items;
        list->capacity = capacity;
    }
    memcpy((char *)list->items + list->count++ * size, item, size);
}

void tas_list_sort(tas_list *list, size_t size, int (*compare)(const void *, const void *)) {
    if (list->items) {
        qsort(list->items, list->count, size, compare);
    }
}
