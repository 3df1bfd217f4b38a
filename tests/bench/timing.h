/* The clock, and figures from it that a busy machine does not spoil. Times are in microseconds. */
#ifndef BENCH_TIMING_H
#define BENCH_TIMING_H

#include <stddef.h>

typedef struct timing {
    double mean;
    double median;
    double tail; /* p99.9, by nearest rank: the worst, of fewer than 1,000 samples */
    double worst;
} timing;

/* How long this thread has run. */
double timing_now(void);

/* Sorts the values. Of two middles it takes the lower, since noise only adds time. */
double timing_median(double *values, size_t count);

/* `samples` holds `passes` rows of the same `count` operations. Each operation counts as its median
 * over the passes: noise strikes at random and drops out, and a real spike recurs and stays.
 */
timing timing_summarize(const double *samples, size_t passes, size_t count);

#endif
