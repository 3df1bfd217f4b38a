/* The command line. */
#ifndef BENCH_OPTIONS_H
#define BENCH_OPTIONS_H

#include "contest.h"
#include "scenario.h"

typedef struct options {
    contest_plan plan;
    bool scenarios[SCENARIO_COUNT];
    size_t max_frames;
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
