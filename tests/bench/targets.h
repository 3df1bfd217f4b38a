/* The ratios that the library aims for. */
#ifndef BENCH_TARGETS_H
#define BENCH_TARGETS_H

#include "contest.h"

/* Prints each ratio that the results allow beside its target, recorded and generated apart. */
void targets_report(const contest_result *results, size_t count);

#endif
