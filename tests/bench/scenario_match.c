/* What a match costs its host in a tick that rolls back 8 frames, with every frame's hash compared,
 * beside a ring of copies + XXH3. The game's own steps are not counted on either side. */
#include "contest.h"
#include "failure.h"
#include "flat.h"
#include "ratio.h"
#include "scenario.h"

#include <stdio.h>
#include <string.h>
#include <tasline/match.h>

enum {
    WARM_UP_TICKS = 50,
    MOST_TICKS = 600,
    TICK_MS = 16,
    DATAGRAMS_PER_TICK = 4
};

typedef struct peer {
    workload *game;
    tas_state *state;
    tas_match *match;
    double stepping; /* time spent in the game */
} peer;

typedef struct mailbag {
    size_t count;
    size_t sizes[DATAGRAMS_PER_TICK];
    uint8_t datagrams[DATAGRAMS_PER_TICK][TAS_MATCH_MAX_DATAGRAM];
} mailbag;

typedef struct duel {
    peer host;
    peer guest;
    mailbag to_guest;
    mailbag to_host[ROLLBACK_FRAMES]; /* this way takes that many ticks */
    double depth;                     /* of the mean rollback */
} duel;

static tas_status step(void *user, const void *input, tas_step *frame) {
    (void)input;
    peer *self = user;
    double began = timing_now();
    self->game->advance(self->game, (size_t)tas_step_frame(frame) + 1);
    self->stepping += timing_now() - began;
    return TAS_OK;
}

static tas_status join(peer *self, bool host) {
    self->game->advance(self->game, 0);
    BENCH_TRY(tas_state_create(NULL, &self->state));
    BENCH_TRY(self->game->add_blocks(self->game, self->state));
    tas_match_desc desc = {
        .state = self->state,
        .step = step,
        .user = self,
        .input_size = 2,
        .player_count = 2,
        .local_players = host ? 1 : 2,
        .host = host,
        .window = 3 * ROLLBACK_FRAMES,
    };
    return tas_match_create(&desc, &self->match);
}

static void leave(peer *self) {
    tas_match_destroy(self->match);
    tas_state_destroy(self->state);
    *self = (peer){.game = self->game};
}

static tas_status tick(peer *self, size_t number, uint8_t input, mailbag *in, mailbag *out) {
    int64_t now = (int64_t)number * TICK_MS;
    uint8_t inputs[2] = {input, input};
    for (size_t i = 0; i < in->count; i++) {
        BENCH_TRY(tas_match_receive(self->match, now, 0, in->datagrams[i], in->sizes[i]));
    }
    in->count = 0;
    BENCH_TRY(tas_match_advance(self->match, now, inputs, NULL));
    tas_datagram sent;
    while (out->count < DATAGRAMS_PER_TICK && tas_match_send(self->match, now, &sent)) {
        memcpy(out->datagrams[out->count], sent.data, sent.size);
        out->sizes[out->count++] = sent.size;
    }
    return TAS_OK;
}

/* The guest's input changes on every frame, so the host's every prediction is wrong. */
static tas_status play(duel *run, double *samples, size_t count) {
    tas_match_info before = {0};
    tas_match_info after;
    BENCH_TRY(join(&run->host, true));
    BENCH_TRY(join(&run->guest, false));
    for (size_t number = 0; number < WARM_UP_TICKS + count; number++) {
        mailbag *to_host = &run->to_host[number % ROLLBACK_FRAMES];
        run->host.stepping = 0;
        double began = timing_now();
        BENCH_TRY(tick(&run->host, number, 0, to_host, &run->to_guest));
        if (number >= WARM_UP_TICKS) {
            samples[number - WARM_UP_TICKS] = timing_now() - began - run->host.stepping;
        } else {
            tas_match_get_info(run->host.match, &before);
        }
        BENCH_TRY(tick(&run->guest, number, (uint8_t)number, &run->to_guest, to_host));
    }
    tas_match_get_info(run->host.match, &after);
    run->depth = (double)(after.resimulated - before.resimulated) / (double)count;
    return TAS_OK;
}

static tas_status match_pass(void *user, double *samples, size_t count) {
    duel *run = user;
    tas_status status = play(run, samples, count);
    leave(&run->host);
    leave(&run->guest);
    run->to_guest.count = 0;
    memset(run->to_host, 0, sizeof run->to_host);
    return status;
}

/* A load, and a save and hash after each of the 8 steps taken again and the new one. */
static tas_status copies_pass(void *user, double *samples, size_t count) {
    const pass *ring = user;
    workload *game = ring->truth->game;
    contender *keeper = ring->keeper;
    uint64_t hash;
    BENCH_TRY(keeper->start(keeper, ROLLBACK_FRAMES + 1));
    for (size_t frame = 0; frame <= ROLLBACK_FRAMES; frame++) {
        game->advance(game, frame);
        BENCH_TRY(keeper->capture(keeper, frame, &hash));
    }
    for (size_t i = 0; i < count; i++) {
        double began = timing_now();
        BENCH_TRY(keeper->restore(keeper, i, false));
        samples[i] = timing_now() - began;
        for (size_t frame = i + 1; frame <= i + 1 + ROLLBACK_FRAMES; frame++) {
            game->advance(game, frame);
            began = timing_now();
            BENCH_TRY(keeper->capture(keeper, frame, &hash));
            samples[i] += timing_now() - began;
        }
    }
    return TAS_OK;
}

static tas_status compare_on(workload *game, size_t passes) {
    size_t ticks = game->frames - WARM_UP_TICKS - 1;
    reference truth = reference_take(game);
    pass ring = {.truth = &truth, .keeper = contender_copies(&truth)};
    duel run = {.host.game = game, .guest.game = flat_clone(game)};
    side sides[] = {{match_pass, &run, 0}, {copies_pass, &ring, 0}};
    tas_status status =
        scenario_compare(sides, TAS_COUNT(sides), ticks < MOST_TICKS ? ticks : MOST_TICKS, passes);
    if (status == TAS_OK && run.depth < ROLLBACK_FRAMES) {
        status =
            bench_fail("%s: the mean tick rolled back only %.2f frames", game->name, run.depth);
    }
    if (status == TAS_OK) {
        double limit = !reference_is_sparse(&truth) ? 1.25 : game->max_size >= LARGE_SIZE ? 0.5 : 0;
        print_quotient(game->name, sides[0].mean, sides[1].mean, AT_MOST, limit);
    }
    run.guest.game->destroy(run.guest.game);
    ring.keeper->destroy(ring.keeper);
    reference_release(&truth);
    return status;
}

tas_status scenario_match(const scenario_plan *plan) {
    printf("  a tick with an 8-frame rollback and hashes: a match / a ring of copies + XXH3\n");
    for (size_t i = 0; i < plan->workload_count; i++) {
        if (plan->workloads[i]->frames > WARM_UP_TICKS + 1) {
            BENCH_TRY(compare_on(plan->workloads[i], plan->passes));
        }
    }
    return TAS_OK;
}
