/* The clock, and figures from it that a busy machine does not spoil. Times are in microseconds. */
#ifndef BENCH_TIMING_H
#define BENCH_TIMING_H

#include <stddef.h>

typedef struct timing {
    double mean;
    double median;
    double tail; /* p99.9, by nearest rank: the worst, of fewer than 1,000 samples */
} timing;

double timing_now(void);

/* `samples` holds `passes` rows of the same `count` operations. Each operation counts as its median
 * over the passes: preemption strikes at random and drops out, and a real spike recurs and stays.
 */
timing timing_summarize(const double *samples, size_t passes, size_t count);

#endif
