#include "faults/injector.h"

#include <errno.h>
#include <sys/types.h>

enum {
    LONGEST_WRITE = 512 /* so that a write can fail halfway through a file */
};

static fault *armed;

void fault_arm(fault *plan) {
    armed = plan;
    if (plan) {
        plan->struck = false;
    }
}

static bool fails(fault_kind kind, int code) {
    if (!armed || armed->kind != kind) {
        return false;
    }
    if (++armed->calls != armed->nth && !(armed->lasts && armed->struck)) {
        return false;
    }
    armed->struck = true;
    errno = code;
    return true;
}

// NOLINTBEGIN(bugprone-reserved-identifier)
void *__real_realloc(void *memory, size_t size);
void *__wrap_realloc(void *memory, size_t size);
ssize_t __real_write(int file, const void *bytes, size_t size);
ssize_t __wrap_write(int file, const void *bytes, size_t size);
int __real_rename(const char *from, const char *to);
int __wrap_rename(const char *from, const char *to);
int __wrap_fsync(int file);

/* The counting allocator takes all its memory this way. */
void *__wrap_realloc(void *memory, size_t size) {
    return fails(FAULT_ALLOCATION, ENOMEM) ? NULL : __real_realloc(memory, size);
}

ssize_t __wrap_write(int file, const void *bytes, size_t size) {
    size_t part = size < LONGEST_WRITE ? size : LONGEST_WRITE;
    return fails(FAULT_WRITE, ENOSPC) ? -1 : __real_write(file, bytes, part);
}

int __wrap_rename(const char *from, const char *to) {
    return fails(FAULT_RENAME, ENOSPC) ? -1 : __real_rename(from, to);
}

int __wrap_fsync(int file) {
    (void)file;
    return fails(FAULT_FSYNC, ENOSPC) ? -1 : 0;
}
// NOLINTEND(bugprone-reserved-identifier)
