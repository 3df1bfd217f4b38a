#include "programs.h"

#include "running.h"

enum {
    GAME_FRAMES = 3600
};

static size_t example_count(void) {
    size_t count = 0;
    while (running_example_name(count)) {
        count++;
    }
    return count;
}

const char *program_name(size_t index) {
#ifdef HAVE_CHIPMUNK
    if (index == example_count()) {
        return "chipmunk";
    }
#endif
    return running_example_name(index);
}

static tas_status next_frame(void *game, trace_state *state) {
    tas_status status = running_play(game);
    state->size = 0;
    if (status != TAS_OK) {
        return status == TAS_ERROR_END ? TAS_OK : status;
    }
    return running_dump(game, state);
}

tas_status program_record(size_t index, size_t max_frames, workload **out) {
#ifdef HAVE_CHIPMUNK
    if (index == example_count()) {
        return chipmunk_record(max_frames, out);
    }
#endif
    running *game = NULL;
    tas_status status = running_open(running_example_name(index), &game);
    if (status == TAS_OK) {
        size_t frames = max_frames < GAME_FRAMES ? max_frames : GAME_FRAMES;
        status = workload_record(next_frame, game, frames, out);
    }
    running_close(game);
    return status;
}
