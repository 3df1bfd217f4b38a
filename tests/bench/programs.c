#include "programs.h"

#include "running.h"

enum {
    GAME_FRAMES = 3600
};

const char *program_name(size_t index) {
    const char *name = running_example_name();
#ifdef HAVE_CHIPMUNK
    name = name ? name : "chipmunk";
#endif
    return index == 0 ? name : NULL;
}

static tas_status next_frame(void *game, trace_state *state) {
    tas_status status = running_play(game);
    state->size = 0;
    if (status != TAS_OK) {
        return status == TAS_ERROR_END ? TAS_OK : status;
    }
    return running_dump(game, state);
}

tas_status program_record(size_t max_frames, workload **out) {
#ifdef HAVE_CHIPMUNK
    if (!running_example_name()) {
        return chipmunk_record(max_frames, out);
    }
#endif
    running *game = NULL;
    tas_status status = running_open(&game);
    if (status == TAS_OK) {
        size_t frames = max_frames < GAME_FRAMES ? max_frames : GAME_FRAMES;
        status = workload_record(next_frame, game, frames, out);
    }
    running_close(game);
    return status;
}
