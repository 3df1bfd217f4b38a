#define _DEFAULT_SOURCE
#define _DARWIN_C_SOURCE

#include "base/pages.h"

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

void *tas_pages_reserve(size_t size) {
    return VirtualAlloc(NULL, size, MEM_RESERVE, PAGE_NOACCESS);
}

void tas_pages_release(void *start, size_t size) {
    (void)size;
    VirtualFree(start, 0, MEM_RELEASE);
}

bool tas_pages_commit(void *start, size_t size) {
    return VirtualAlloc(start, size, MEM_COMMIT, PAGE_READWRITE) != NULL;
}

#else

#include <sys/mman.h>

void *tas_pages_reserve(size_t size) {
    void *start = mmap(NULL, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return start == MAP_FAILED ? NULL : start; // NOLINT(performance-no-int-to-ptr)
}

void tas_pages_release(void *start, size_t size) {
    munmap(start, size);
}

bool tas_pages_commit(void *start, size_t size) {
    return mprotect(start, size, PROT_READ | PROT_WRITE) == 0;
}

#endif
