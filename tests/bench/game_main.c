/* Takes the player's place in an example game's program, and records a minute of the game's bot as
 * the workload. */
#include "command.h"
#include "failure.h"
#include "reference.h"

#include "player/net/net.h"
#include "state/attach.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const game *example;

typedef struct running {
    tas_timeline_desc desc;
    tas_timeline *timeline;
    void *input;
} running;

static tas_status open_game(running *run) {
    static const char *const no_flags[16] = {0};
    run->desc = (tas_timeline_desc){
        .step = example->step,
        .input_size = example->input_size,
        .input_fields = example->input_fields,
        .input_field_count = example->input_field_count,
    };
    BENCH_TRY(tas_state_create(NULL, &run->desc.state));
    BENCH_TRY(example->create(&(game_setup){.seed = 1, .values = no_flags}, run->desc.state,
                              &run->desc.user));
    return tas_timeline_create(&run->desc, &run->timeline);
}

/* TAS_ERROR_END where the bot or the game has finished. */
static tas_status play(running *run) {
    game_turn turn;
    do {
        turn = TURN_PLAY;
        memset(run->input, 0, example->input_size);
        BENCH_TRY(example->bot(run->desc.user, run->timeline, run->input, &turn));
        if (turn == TURN_PLAY && example->director.tick) {
            BENCH_TRY(example->director.tick(run->desc.user, run->timeline, run->input, &turn));
        }
    } while (turn == TURN_TAKEN);
    return turn == TURN_DONE ? TAS_ERROR_END : tas_timeline_record(run->timeline, run->input);
}

/* The bytes of all blocks, as a game's own save function would pass them. */
static tas_status next_frame(void *user, trace_state *out) {
    running *run = user;
    out->size = 0;
    tas_status status = play(run);
    if (status != TAS_OK) {
        return status == TAS_ERROR_END ? TAS_OK : status;
    }
    BENCH_TRY(tas_state_gather(run->desc.state));
    const tas_shadow *shadow = tas_state_shadow(run->desc.state);
    for (size_t i = 0; i < shadow->region_count; i++) {
        const tas_region *region = &shadow->regions[i];
        trace_state_append(out, &region->live_size, sizeof region->live_size);
        trace_state_append(out, region->live, region->live_size);
    }
    return TAS_OK;
}

static tas_status record_example(size_t max_frames, workload **out) {
    running run = {.input = bench_allocate(1, example->input_size)};
    tas_status status = open_game(&run);
    if (status == TAS_OK) {
        size_t frames = max_frames < ONE_MINUTE ? max_frames : ONE_MINUTE;
        status = workload_record(next_frame, &run, frames, out);
    }
    if (status == TAS_OK) {
        (void)snprintf((*out)->name, sizeof(*out)->name, "%s", example->name);
    }
    tas_timeline_destroy(run.timeline);
    if (run.desc.user) {
        example->destroy(run.desc.user);
    }
    tas_state_destroy(run.desc.state);
    free(run.input);
    return status;
}

int player_main(const game *game, int argc, char **argv) {
    example = game;
    return bench_main(argc, argv, record_example);
}

int net_main(const net_game *net, int argc, char **argv) {
    return player_main(net->game, argc, argv);
}
