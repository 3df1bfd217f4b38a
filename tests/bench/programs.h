/* Real programs, whose states are recorded as workloads: Chipmunk2D and the example games. Those
 * that were not built are left out. */
#ifndef BENCH_PROGRAMS_H
#define BENCH_PROGRAMS_H

#include "workload.h"

/* Null past the last. */
const char *program_name(size_t index);
tas_status program_record(size_t index, size_t max_frames, workload **out);

tas_status chipmunk_record(size_t max_frames, workload **out);

#endif
