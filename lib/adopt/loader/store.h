/* Where a module's allocations go: the C library's calls, with their meanings, over a heap. */
#ifndef TAS_ADOPT_STORE_H
#define TAS_ADOPT_STORE_H

#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/types.h>
#include <tasline/heap.h>

typedef struct tas_mapping tas_mapping;

typedef struct tas_store {
    tas_heap *heap;
    tas_mapping **mappings; /* the head of a list; all of it lies in the heap, and rewinds */
    void *foreign;          /* a search tree of the C library's allocations that were freed */
    pthread_mutex_t lock;   /* for a game that loads on several threads */
} tas_store;

/* On failure there is nothing to close, and closing does no harm. */
tas_status tas_store_open(tas_store *store, size_t capacity);
void tas_store_close(tas_store *store);

/* As tas_module_run(). */
tas_status tas_store_run(tas_store *store, void (*function)(void *user), void *user);

void *tas_store_memalign(tas_store *store, size_t alignment, size_t size);
int tas_store_posix_memalign(tas_store *store, void **out, size_t alignment, size_t size);
void *tas_store_calloc(tas_store *store, size_t count, size_t size);
void *tas_store_reallocarray(tas_store *store, void *memory, size_t count, size_t size);
void tas_store_free(tas_store *store, void *memory);

char *tas_store_strndup(tas_store *store, const char *text, size_t limit);
__attribute__((format(printf, 3, 0))) int tas_store_vasprintf(tas_store *store, char **out,
                                                              const char *format, va_list values);
ssize_t tas_store_getdelim(tas_store *store, char **line, size_t *room, int end, FILE *file);

/* Only private, anonymous pages for reading and writing, at no fixed address, come from the heap.
 * Those go back when all of them are unmapped at once. */
void *tas_store_mmap(tas_store *store, void *at, size_t size, int access, int flags, int file,
                     off_t offset);
void *tas_store_mremap(tas_store *store, void *pages, size_t size, size_t new_size, int flags,
                       va_list more);
int tas_store_munmap(tas_store *store, void *pages, size_t size);

#endif
