/* Prints the figures. */
#ifndef BENCH_REPORT_H
#define BENCH_REPORT_H

#include "contest.h"

void report_method(const contest_plan *plan);
void report_result(const contest_plan *plan, const contest_result *result);

#endif
