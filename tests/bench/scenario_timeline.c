/* What recording on a timeline costs beside the game's own step. */
#include "contest.h"
#include "failure.h"
#include "ratio.h"
#include "scenario.h"

#include <stdio.h>
#include <tasline/timeline.h>

typedef struct session {
    workload *game;
    double stepping; /* time spent in the game */
} session;

static tas_status step(void *user, const void *input, tas_step *frame) {
    (void)input;
    session *run = user;
    double began = timing_now();
    run->game->advance(run->game, (size_t)tas_step_frame(frame) + 1);
    run->stepping += timing_now() - began;
    return TAS_OK;
}

static tas_status record_pass(void *user, double *samples, size_t count) {
    session run = {.game = user};
    tas_timeline_desc desc = {.step = step, .user = &run, .input_size = 1};
    tas_timeline *timeline = NULL;
    run.game->advance(run.game, 0);
    tas_status status = tas_state_create(NULL, &desc.state);
    status = status == TAS_OK ? run.game->add_blocks(run.game, desc.state) : status;
    status = status == TAS_OK ? tas_timeline_create(&desc, &timeline) : status;
    for (size_t frame = 0; status == TAS_OK && frame < count; frame++) {
        uint8_t input = (uint8_t)frame;
        run.stepping = 0;
        double began = timing_now();
        status = tas_timeline_record(timeline, &input);
        samples[frame] = timing_now() - began - run.stepping;
    }
    tas_timeline_destroy(timeline);
    tas_state_destroy(desc.state);
    return status;
}

static tas_status copies_pass(void *user, double *samples, size_t count) {
    const pass *ring = user;
    workload *game = ring->truth->game;
    game->advance(game, 0);
    tas_status status = ring->keeper->start(ring->keeper, ROLLBACK_FRAMES);
    for (size_t frame = 0; status == TAS_OK && frame < count; frame++) {
        uint64_t hash;
        game->advance(game, frame + 1);
        double began = timing_now();
        status = ring->keeper->capture(ring->keeper, frame, &hash);
        samples[frame] = timing_now() - began;
    }
    return status;
}

static tas_status compare_on(workload *game, size_t passes) {
    reference truth = reference_take(game);
    pass ring = {.truth = &truth, .keeper = contender_copies(&truth)};
    side sides[] = {{record_pass, game, 0}, {copies_pass, &ring, 0}};
    tas_status status = scenario_compare(sides, TAS_COUNT(sides), game->frames - 1, passes);
    if (status == TAS_OK) {
        print_quotient(game->name, sides[0].mean, sides[1].mean, AT_MOST,
                       reference_is_sparse(&truth) ? 0 : 1.5);
    }
    ring.keeper->destroy(ring.keeper);
    reference_release(&truth);
    return status;
}

tas_status scenario_timeline(const scenario_plan *plan) {
    printf("  recording a frame on a timeline / a ring of copies + XXH3\n");
    tas_status status = TAS_OK;
    for (size_t i = 0; status == TAS_OK && i < plan->workload_count; i++) {
        status = compare_on(plan->workloads[i], plan->passes);
    }
    return status;
}
