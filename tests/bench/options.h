/* The command line. */
#ifndef BENCH_OPTIONS_H
#define BENCH_OPTIONS_H

#include "scenario.h"

/* It has one of the two functions. */
typedef struct scenario {
    const char *name;
    tas_status (*on_workload)(const scenario_plan *plan, const reference *truth);
    tas_status (*on_its_own)(const scenario_plan *plan);
} scenario;

enum {
    SCENARIO_COUNT = 7
};

extern const scenario scenarios[SCENARIO_COUNT];

typedef struct options {
    scenario_plan plan;
    bool scenarios[SCENARIO_COUNT];
    size_t step_cost;         /* or 0 for each workload's own */
    const char *trace_folder; /* or null */
    char **workloads;         /* names of generated ones, and paths of traces */
    size_t workload_count;
    bool in_place;
    bool help;
} options;

/* Gathers the workloads at the front of `arguments`, which leaves out the program's name. */
tas_status bench_parse_options(char **arguments, size_t count, options *out);
void bench_print_help(void);

#endif
