/* A real game on a timeline, played by its bot. */
#ifndef BENCH_RUNNING_H
#define BENCH_RUNNING_H

#include "trace_file.h"

#include <tasline/timeline.h>

typedef struct running {
    tas_timeline_desc desc;
    tas_timeline *timeline;
    void *input;
    const struct game *example; /* null for the NES game */
    uint64_t seed;
} running;

/* The example game that this build of the benchmark is linked with, if any. */
void running_set_example(const struct game *example);
const char *running_example_name(void);

/* That game, or else the NES game: TAS_ERROR_MISSING if it is not there. Close it even after a
 * failure. */
tas_status running_open(running **out);
void running_close(running *run);

/* Records one frame. TAS_ERROR_END where the bot or the game has finished. */
tas_status running_play(running *run);

/* The bytes of all blocks, as a game's own save and load functions would pass them. */
tas_status running_dump(running *run, trace_state *out);
tas_status running_load(running *run, const trace_state *saved);

#endif
