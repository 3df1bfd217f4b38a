#include "timing.h"

#include "failure.h"

#include <math.h>
#include <stdlib.h>

enum {
    CHECK_INTERVAL = 100
};

#ifdef _WIN32
#include <windows.h>

static double wall_clock(void) {
    LARGE_INTEGER ticks;
    LARGE_INTEGER frequency;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&frequency);
    return (double)ticks.QuadPart * 1e6 / (double)frequency.QuadPart;
}

/* Windows counts a thread's time in ticks of 16 ms, which is no use here. */
static double thread_clock(void) {
    return wall_clock();
}
#else
#include <time.h>

static double read_clock(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static double wall_clock(void) {
    return read_clock(CLOCK_MONOTONIC);
}

static double thread_clock(void) {
    return read_clock(CLOCK_THREAD_CPUTIME_ID);
}
#endif

/* The thread's clock takes a system call, which costs more than a small capture. So this follows
 * the wall clock, and asks now and then how much of that time the thread did not have. Any longer
 * wait ends in such a check, so it is taken off the very interval that it fell in. */
double timing_now(void) {
    static double total, last_wall, checked_wall, checked_thread;
    double wall = wall_clock();
    double passed = wall - last_wall;
    if (wall - checked_wall > CHECK_INTERVAL) {
        double thread = thread_clock();
        double lost = (wall - checked_wall) - (thread - checked_thread);
        passed -= fmin(fmax(lost, 0), passed);
        checked_thread = thread;
        checked_wall = wall = wall_clock();
    }
    last_wall = wall;
    return total += passed;
}

static int ascending(const void *left, const void *right) {
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

double timing_median(double *values, size_t count) {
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
        medians[index] = timing_median(tries, passes);
        total += medians[index];
    }
    timing result = {.mean = total / (double)count, .median = timing_median(medians, count)};
    result.worst = medians[count - 1];
    result.tail = medians[count - 1 - count / 1000];
    free(tries);
    free(medians);
    return result;
}
