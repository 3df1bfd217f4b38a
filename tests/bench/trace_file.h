/* Reads the states of a trace file in order, unpacking as it goes. */
#ifndef BENCH_TRACE_FILE_H
#define BENCH_TRACE_FILE_H

#include <tasline/base.h>

typedef struct trace_file trace_file;

typedef struct trace_state {
    uint8_t *bytes; /* the caller frees it */
    size_t size;
    size_t capacity;
} trace_state;

/* Adds bytes to the end of a state. */
void trace_state_append(trace_state *state, const void *bytes, size_t size);

tas_status trace_file_open(const char *path, trace_file **out);
void trace_file_close(trace_file *file);

/* Reads the next state, or sets its size to 0 where the trace ends cleanly. */
tas_status trace_file_next(trace_file *file, trace_state *state);

#endif
