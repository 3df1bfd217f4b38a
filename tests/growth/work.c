#include "growth/work.h"

#include <inttypes.h>

enum {
    BYTES_PER_STEP = 16
};

/* What the counted build of the library calls; see meson.build. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the compiler's name */
void __sanitizer_cov_trace_pc(void);
int counted_memcmp(const void *one, const void *other, size_t size);
void *counted_memcpy(void *to, const void *from, size_t size);
void *counted_memmove(void *to, const void *from, size_t size);
void *counted_memset(void *to, int byte, size_t size);

static uint64_t done;
static uint64_t limit = UINT64_MAX;
static const char *subject;

static inline void count(size_t steps) {
    done += steps;
    REQUIRE(done <= limit, "%s takes more than %" PRIu64 " steps", subject, limit);
}

void work_begin(uint64_t most, const char *what) {
    done = 0;
    limit = most;
    subject = what;
}

uint64_t work_end(void) {
    limit = UINT64_MAX;
    return done;
}

void __sanitizer_cov_trace_pc(void) {
    count(1);
}

int counted_memcmp(const void *one, const void *other, size_t size) {
    count(size / BYTES_PER_STEP);
    return memcmp(one, other, size);
}

void *counted_memcpy(void *to, const void *from, size_t size) {
    count(size / BYTES_PER_STEP);
    return memcpy(to, from, size);
}

void *counted_memmove(void *to, const void *from, size_t size) {
    count(size / BYTES_PER_STEP);
    return memmove(to, from, size);
}

void *counted_memset(void *to, int byte, size_t size) {
    count(size / BYTES_PER_STEP);
    return memset(to, byte, size);
}
