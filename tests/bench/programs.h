/* A real program, whose states are recorded as a workload: the example game that the benchmark is
 * linked with, or else Chipmunk2D where that is installed. */
#ifndef BENCH_PROGRAMS_H
#define BENCH_PROGRAMS_H

#include "workload.h"

/* Null past the last. */
const char *program_name(size_t index);
tas_status program_record(size_t max_frames, workload **out);

tas_status chipmunk_record(size_t max_frames, workload **out);

#endif
