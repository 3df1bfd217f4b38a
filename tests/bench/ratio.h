/* A ratio beside its target. A miss is printed and fails nothing: timings are noisy. */
#ifndef BENCH_RATIO_H
#define BENCH_RATIO_H

typedef enum bound {
    AT_LEAST,
    AT_MOST
} bound;

/* A limit of zero is none. */
void print_ratio(const char *name, double ratio, bound kind, double limit);

/* The same for one time in microseconds over another, showing both. */
void print_quotient(const char *name, double time, double other_time, bound kind, double limit);

#endif
