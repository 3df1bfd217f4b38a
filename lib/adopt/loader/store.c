#define _GNU_SOURCE

#include "adopt/loader/store.h"

#include "adopt/failure.h"

#include <errno.h>
#include <malloc.h>
#include <search.h>
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* It lies just after its pages. */
struct tas_mapping {
    tas_mapping *next;
    size_t size;
};

typedef struct escape {
    const tas_store *store;
    jmp_buf place;
} escape;

static _Thread_local escape *innermost;

tas_status tas_store_open(tas_store *store, size_t capacity) {
    *store = (tas_store){.lock = PTHREAD_MUTEX_INITIALIZER};
    ADOPT_TRY(tas_heap_create(&(tas_heap_desc){.capacity = capacity}, &store->heap));
    store->mappings = (tas_mapping **)tas_store_calloc(store, 1, sizeof(tas_mapping *));
    if (!store->mappings) {
        tas_store_close(store);
        return TAS_ERROR_MEMORY;
    }
    return TAS_OK;
}

void tas_store_close(tas_store *store) {
    tdestroy(store->foreign, free);
    tas_heap_destroy(store->heap);
    *store = (tas_store){0};
}

tas_status tas_store_run(tas_store *store, void (*function)(void *user), void *user) {
    escape *const outer = innermost;
    escape own = {.store = store};
    innermost = &own;
    if (setjmp(own.place) != 0) {
        innermost = outer;
        return ADOPT_ERROR(TAS_ERROR_MEMORY, "%s; raise heap_capacity", tas_last_error());
    }
    function(user);
    innermost = outer;
    return TAS_OK;
}

/* The heap has set the message. */
static void *run_out(const tas_store *store) {
    if (innermost && innermost->store == store) {
        longjmp(innermost->place, 1);
    }
    errno = ENOMEM;
    return NULL;
}

static size_t multiply(size_t count, size_t size) {
    size_t product;
    return __builtin_mul_overflow(count, size, &product) ? SIZE_MAX : product;
}

static bool is_power_of_two(size_t number) {
    return number != 0 && (number & (number - 1)) == 0;
}

void *tas_store_memalign(tas_store *store, size_t alignment, size_t size) {
    if (!is_power_of_two(alignment)) {
        errno = EINVAL;
        return NULL;
    }
    pthread_mutex_lock(&store->lock);
    void *memory = tas_heap_aligned_alloc(store->heap, alignment, size);
    pthread_mutex_unlock(&store->lock);
    return memory ? memory : run_out(store);
}

int tas_store_posix_memalign(tas_store *store, void **out, size_t alignment, size_t size) {
    void *memory = tas_store_memalign(store, alignment, size);
    *out = memory ? memory : *out;
    return memory ? 0 : errno;
}

void *tas_store_calloc(tas_store *store, size_t count, size_t size) {
    void *memory = tas_store_memalign(store, 1, multiply(count, size));
    return memory ? memset(memory, 0, count * size) : NULL;
}

static int compare_addresses(const void *left, const void *right) {
    return ((uintptr_t)left > (uintptr_t)right) - ((uintptr_t)left < (uintptr_t)right);
}

void tas_store_free(tas_store *store, void *memory) {
    pthread_mutex_lock(&store->lock);
    if (tas_heap_owns(store->heap, memory)) {
        tas_heap_free(store->heap, memory);
    } else if (memory) {
        /* After a rewind it is in use again, and will be freed again. */
        (void)tsearch(memory, &store->foreign, compare_addresses);
    }
    pthread_mutex_unlock(&store->lock);
}

static void *move_in(tas_store *store, void *foreign, size_t size) {
    size_t had = malloc_usable_size(foreign);
    void *memory = tas_store_memalign(store, 1, size);
    if (memory) {
        memcpy(memory, foreign, had < size ? had : size);
        tas_store_free(store, foreign);
    }
    return memory;
}

void *tas_store_reallocarray(tas_store *store, void *memory, size_t count, size_t size) {
    size = multiply(count, size);
    if (!memory) {
        return tas_store_memalign(store, 1, size);
    }
    if (size == 0) {
        tas_store_free(store, memory);
        return NULL;
    }
    if (!tas_heap_owns(store->heap, memory)) {
        return move_in(store, memory, size);
    }
    pthread_mutex_lock(&store->lock);
    void *resized = tas_heap_realloc(store->heap, memory, size);
    pthread_mutex_unlock(&store->lock);
    return resized ? resized : run_out(store);
}

char *tas_store_strndup(tas_store *store, const char *text, size_t limit) {
    size_t length = strnlen(text, limit);
    char *copy = tas_store_calloc(store, length + 1, 1);
    return copy ? memcpy(copy, text, length) : NULL;
}

int tas_store_vasprintf(tas_store *store, char **out, const char *format, va_list values) {
    va_list again;
    va_copy(again, values);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    *out = length < 0 ? NULL : tas_store_memalign(store, 1, (size_t)length + 1);
    return *out ? vsnprintf(*out, (size_t)length + 1, format, values) : -1;
}

/* The C library's would hand the heap's memory to its own realloc. */
ssize_t tas_store_getdelim(tas_store *store, char **line, size_t *room, int end, FILE *file) {
    size_t length = 0;
    for (int next = getc(file); next != EOF; next = next == end ? EOF : getc(file)) {
        if (!*line || length + 2 > *room) {
            char *grown = tas_store_reallocarray(store, *line, 2, length + 64);
            if (!grown) {
                return -1;
            }
            *line = grown;
            *room = 2 * (length + 64);
        }
        (*line)[length++] = (char)next;
        (*line)[length] = '\0';
    }
    return length > 0 ? (ssize_t)length : -1;
}

static size_t page_size(void) {
    return (size_t)sysconf(_SC_PAGESIZE);
}

static size_t whole_pages(size_t size) {
    return (size + page_size() - 1) / page_size() * page_size();
}

// NOLINTBEGIN(performance-no-int-to-ptr)
void *tas_store_mmap(tas_store *store, void *at, size_t size, int access, int flags, int file,
                     off_t offset) {
    int kind = flags & (MAP_PRIVATE | MAP_SHARED | MAP_ANONYMOUS | MAP_FIXED | MAP_FIXED_NOREPLACE);
    if (kind != (MAP_PRIVATE | MAP_ANONYMOUS) || access != (PROT_READ | PROT_WRITE) || size == 0 ||
        size > SIZE_MAX / 2) {
        return mmap(at, size, access, flags, file, offset);
    }
    size = whole_pages(size);
    uint8_t *pages = tas_store_memalign(store, page_size(), size + sizeof(tas_mapping));
    if (!pages) {
        return MAP_FAILED;
    }
    tas_mapping *mapping = (void *)(pages + size);
    pthread_mutex_lock(&store->lock);
    *mapping = (tas_mapping){*store->mappings, size};
    *store->mappings = mapping;
    pthread_mutex_unlock(&store->lock);
    return memset(pages, 0, size);
}

void *tas_store_mremap(tas_store *store, void *pages, size_t size, size_t new_size, int flags,
                       va_list more) {
    if (!tas_heap_owns(store->heap, pages)) {
        return mremap(pages, size, new_size, flags,
                      flags & MREMAP_FIXED ? va_arg(more, void *) : NULL);
    }
    if (flags != MREMAP_MAYMOVE) {
        errno = ENOMEM;
        return flags == 0 && new_size <= whole_pages(size) ? pages : MAP_FAILED;
    }
    void *moved = tas_store_mmap(store, NULL, new_size, PROT_READ | PROT_WRITE,
                                 MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (moved != MAP_FAILED) {
        memcpy(moved, pages, whole_pages(size < new_size ? size : new_size));
        tas_store_munmap(store, pages, size);
    }
    return moved;
}
// NOLINTEND(performance-no-int-to-ptr)

int tas_store_munmap(tas_store *store, void *pages, size_t size) {
    if (!tas_heap_owns(store->heap, pages)) {
        return munmap(pages, size);
    }
    size = whole_pages(size);
    pthread_mutex_lock(&store->lock);
    for (tas_mapping **link = store->mappings; *link; link = &(*link)->next) {
        if ((*link)->size == size && (uintptr_t)*link == (uintptr_t)pages + size) {
            *link = (*link)->next;
            tas_heap_free(store->heap, pages);
            break;
        }
    }
    pthread_mutex_unlock(&store->lock);
    return 0;
}
