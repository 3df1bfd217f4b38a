/* How the benchmark fails. */
#ifndef BENCH_FAILURE_H
#define BENCH_FAILURE_H

#include <tasline/base.h>

/* tas_fail() with a format, whose arguments may include tas_last_error(). */
#if defined(__GNUC__) && !defined(_WIN32)
__attribute__((format(printf, 1, 2)))
#endif
tas_status
bench_fail(const char *format, ...);

#define BENCH_TRY(call)                                                                            \
    do {                                                                                           \
        tas_status tried_ = (call);                                                                \
        if (tried_ != TAS_OK) {                                                                    \
            return tried_;                                                                         \
        }                                                                                          \
    } while (0)

tas_status bench_check_zstd(size_t result);

/* These end the program when memory runs out. */
void *bench_or_exit(void *memory);
void *bench_allocate(size_t count, size_t size);
void *bench_resize(void *memory, size_t size);

#endif
