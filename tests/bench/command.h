#ifndef BENCH_COMMAND_H
#define BENCH_COMMAND_H

#include "workload.h"

/* Makes the workload that runs when none is named, in place of the generated ones. */
typedef tas_status (*workload_maker)(size_t max_frames, workload **out);

/* `own` may be null. */
int bench_main(int argc, char **argv, workload_maker own);

#endif
