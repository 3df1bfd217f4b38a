/* A workload stands in for a game: it owns live memory and can play it forward. */
#ifndef BENCH_WORKLOAD_H
#define BENCH_WORKLOAD_H

#include "trace_file.h"

#include <tasline/state.h>

typedef struct workload workload;

/* The first member of each kind of workload. */
struct workload {
    char name[64];
    bool is_trace; /* read from a file; most targets are set for those */
    bool is_heap;
    double step_cost; /* microseconds; under a timeline, a quicker step is drawn out to this */
    size_t frames;
    size_t max_size;
    /* The whole state where it is one plain block, for a baseline to read in place; or null. */
    uint8_t *plain;

    /* Makes the live state `frame`. Unless that is 0, the live state is the frame before. */
    void (*advance)(workload *self, size_t frame);
    /* What the game would give the library. */
    tas_status (*add_blocks)(workload *self, tas_state *state);
    /* What it would give a baseline. `save` writes up to `max_size` bytes and says how many. */
    size_t (*save)(workload *self, uint8_t *bytes);
    void (*load)(workload *self, const uint8_t *bytes, size_t size);
    void (*destroy)(workload *self);
};

/* The fewest frames that every measure can work with. */
enum {
    WORKLOAD_MIN_FRAMES = 10
};

/* Reads the first `max_frames` of a trace, raw or zstd: for each frame, a little-endian 32-bit size
 * and that many bytes. */
tas_status workload_from_trace(const char *path, size_t max_frames, workload **out);

/* Records a workload from any source of states, which ends it with an empty one. It is unnamed. */
typedef tas_status (*frame_source)(void *user, trace_state *state);
tas_status workload_record(frame_source next, void *user, size_t max_frames, workload **out);

/* The seeded workloads that need no files. The name is null past the last one. */
const char *workload_generated_name(size_t index);
workload *workload_generate(size_t index, size_t max_frames);

/* `size` bytes of floats, of which `percent` change chaotically in every frame. */
workload *workload_churn(size_t size, size_t percent, size_t frames);

/* Chipmunk2D running in a heap, where HAVE_CHIPMUNK is defined. */
const char *workload_chipmunk_name(size_t index);
workload *workload_chipmunk(size_t index, size_t max_frames);

#endif
