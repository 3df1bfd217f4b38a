#include "failure.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <zstd.h>

tas_status bench_fail(const char *format, ...) {
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    return tas_fail(message);
}

tas_status bench_check_zstd(size_t result) {
    return ZSTD_isError(result) ? bench_fail("%s", ZSTD_getErrorName(result)) : TAS_OK;
}

void *bench_or_exit(void *memory) {
    if (!memory) {
        (void)fputs("bench: out of memory; try fewer --frames or --contenders\n", stderr);
        exit(EXIT_FAILURE);
    }
    return memory;
}

void *bench_allocate(size_t count, size_t size) {
    return bench_or_exit(calloc(count, size));
}

void *bench_resize(void *memory, size_t size) {
    return bench_or_exit(realloc(memory, size));
}
