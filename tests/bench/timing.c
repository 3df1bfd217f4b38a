#include "timing.h"

#include "failure.h"

#include <stdlib.h>

#ifdef _WIN32
#include <windows.h>

double timing_now(void) {
    LARGE_INTEGER ticks;
    LARGE_INTEGER frequency;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&frequency);
    return (double)ticks.QuadPart * 1e6 / (double)frequency.QuadPart;
}
#else
#include <time.h>

double timing_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}
#endif

static int ascending(const void *left, const void *right) {
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

/* The lower of two middles, since noise only adds time. */
static double sort_for_median(double *values, size_t count) {
    qsort(values, count, sizeof *values, ascending);
    return values[(count - 1) / 2];
}

timing timing_summarize(const double *samples, size_t passes, size_t count) {
    double *tries = bench_allocate(passes, sizeof *tries);
    double *medians = bench_allocate(count, sizeof *medians);
    double total = 0;
    for (size_t index = 0; index < count; index++) {
        for (size_t pass = 0; pass < passes; pass++) {
            tries[pass] = samples[pass * count + index];
        }
        medians[index] = sort_for_median(tries, passes);
        total += medians[index];
    }
    timing result = {.mean = total / (double)count, .median = sort_for_median(medians, count)};
    result.tail = medians[count - 1 - count / 1000];
    free(tries);
    free(medians);
    return result;
}
