/* malloc takes no argument that could say whose heap is meant, and a tail call hides the caller.
 * So each module gets a set of functions to itself, which know their store. */
#include "adopt/loader/hooks.h"

#include <stdatomic.h>

static _Atomic(tas_store *) stores[TAS_HOOK_SETS];

/* A rewind cannot take a handler back, so a function's static would be destroyed once for each
 * time that it was made, or though it never was. */
static int ignore_handler(void) {
    return 0;
}

// clang-format off
#define HOOK(name, function) {name, (void (*)(void))(function)}
#define FORMAT(index, first) __attribute__((format(printf, index, first)))

#define DEFINE_SET(n) \
    static void *malloc_##n(size_t size) { \
        return tas_store_memalign(stores[n], 1, size); \
    } \
    static void *memalign_##n(size_t alignment, size_t size) { \
        return tas_store_memalign(stores[n], alignment, size); \
    } \
    static int posix_memalign_##n(void **out, size_t alignment, size_t size) { \
        return tas_store_posix_memalign(stores[n], out, alignment, size); \
    } \
    static void *calloc_##n(size_t count, size_t size) { \
        return tas_store_calloc(stores[n], count, size); \
    } \
    static void *realloc_##n(void *memory, size_t size) { \
        return tas_store_reallocarray(stores[n], memory, 1, size); \
    } \
    static void *reallocarray_##n(void *memory, size_t count, size_t size) { \
        return tas_store_reallocarray(stores[n], memory, count, size); \
    } \
    static void free_##n(void *memory) { \
        tas_store_free(stores[n], memory); \
    } \
    static char *strdup_##n(const char *text) { \
        return tas_store_strndup(stores[n], text, PTRDIFF_MAX); \
    } \
    static char *strndup_##n(const char *text, size_t limit) { \
        return tas_store_strndup(stores[n], text, limit); \
    } \
    FORMAT(2, 0) static int vasprintf_##n(char **out, const char *format, va_list values) { \
        return tas_store_vasprintf(stores[n], out, format, values); \
    } \
    FORMAT(3, 0) static int vasprintf_chk_##n(char **out, int level, const char *format, \
                                              va_list values) { \
        (void)level; \
        return tas_store_vasprintf(stores[n], out, format, values); \
    } \
    FORMAT(2, 3) static int asprintf_##n(char **out, const char *format, ...) { \
        va_list values; \
        va_start(values, format); \
        int length = vasprintf_##n(out, format, values); \
        va_end(values); \
        return length; \
    } \
    FORMAT(3, 4) static int asprintf_chk_##n(char **out, int level, const char *format, ...) { \
        va_list values; \
        va_start(values, format); \
        int length = vasprintf_chk_##n(out, level, format, values); \
        va_end(values); \
        return length; \
    } \
    static ssize_t getdelim_##n(char **line, size_t *room, int end, FILE *file) { \
        return tas_store_getdelim(stores[n], line, room, end, file); \
    } \
    static ssize_t getline_##n(char **line, size_t *room, FILE *file) { \
        return tas_store_getdelim(stores[n], line, room, '\n', file); \
    } \
    static void *mmap_##n(void *at, size_t size, int access, int flags, int file, off_t offset) { \
        return tas_store_mmap(stores[n], at, size, access, flags, file, offset); \
    } \
    static void *mremap_##n(void *pages, size_t size, size_t new_size, int flags, ...) { \
        va_list more; \
        va_start(more, flags); \
        void *moved = tas_store_mremap(stores[n], pages, size, new_size, flags, more); \
        va_end(more); \
        return moved; \
    } \
    static int munmap_##n(void *pages, size_t size) { \
        return tas_store_munmap(stores[n], pages, size); \
    } \
    static const tas_import set_##n[] = { \
        HOOK("malloc", malloc_##n), HOOK("calloc", calloc_##n), HOOK("free", free_##n), \
        HOOK("realloc", realloc_##n), HOOK("reallocarray", reallocarray_##n), \
        HOOK("aligned_alloc", memalign_##n), HOOK("memalign", memalign_##n), \
        HOOK("posix_memalign", posix_memalign_##n), \
        HOOK("strdup", strdup_##n), HOOK("__strdup", strdup_##n), \
        HOOK("strndup", strndup_##n), HOOK("__strndup", strndup_##n), \
        HOOK("asprintf", asprintf_##n), HOOK("__asprintf_chk", asprintf_chk_##n), \
        HOOK("vasprintf", vasprintf_##n), HOOK("__vasprintf_chk", vasprintf_chk_##n), \
        HOOK("getline", getline_##n), \
        HOOK("getdelim", getdelim_##n), HOOK("__getdelim", getdelim_##n), \
        HOOK("mmap", mmap_##n), HOOK("mmap64", mmap_##n), \
        HOOK("mremap", mremap_##n), HOOK("munmap", munmap_##n), \
        HOOK("__cxa_atexit", ignore_handler), HOOK("__cxa_thread_atexit_impl", ignore_handler), \
        HOOK("__cxa_at_quick_exit", ignore_handler), HOOK("on_exit", ignore_handler), \
        HOOK("__register_atfork", ignore_handler), \
        {NULL, NULL}, \
    };

#define EACH_SET(X) \
    X(0) X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9) X(10) X(11) X(12) X(13) X(14) X(15)
#define LIST_SET(n) set_##n,

EACH_SET(DEFINE_SET)
static const tas_import *const sets[TAS_HOOK_SETS] = {EACH_SET(LIST_SET)};
// clang-format on

const tas_import *tas_hooks_claim(tas_store *store) {
    for (size_t i = 0; i < TAS_HOOK_SETS; i++) {
        tas_store *none = NULL;
        if (atomic_compare_exchange_strong(&stores[i], &none, store)) {
            return sets[i];
        }
    }
    return NULL;
}

void tas_hooks_release(const tas_store *store) {
    for (size_t i = 0; i < TAS_HOOK_SETS; i++) {
        if (stores[i] == store) {
            stores[i] = NULL;
        }
    }
}
