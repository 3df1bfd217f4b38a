/* What a tick costs the host of a match whose guest is 8 frames away, with every confirmed frame
 * hashed, beside a ring of copies + XXH3 that takes the same rollbacks. Steps are not counted. */
#include "failure.h"
#include "flat.h"
#include "random.h"
#include "ring.h"
#include "scenario.h"
#include "table.h"
#include "targets.h"

#include <math.h>
#include <tasline/match.h>

enum {
    ROLLBACK_FRAMES = 8,
    WARM_UP_TICKS = 50,
    MOST_TICKS = 300,
    TICK_MS = 16,
    DATAGRAMS_PER_TICK = 4,
    TICKS_PER_PRESS = 12
};

/* A match saves every frame, but only confirmed ones while predictions keep failing. So the guest's
 * inputs decide what it saves, and the baseline is told to do the same. */
typedef enum habit {
    PERSON,      /* changes at random, five times a second */
    CONFIRMED,   /* changes on every frame */
    EVERY_FRAME, /* changes on every other frame */
    HABIT_COUNT
} habit;

typedef struct peer {
    workload *game;
    tas_state *state;
    tas_match *match;
    double stepping; /* time spent in the game */
    size_t saves;
    uint8_t counter_block;
} peer;

typedef struct mailbag {
    size_t count;
    size_t sizes[DATAGRAMS_PER_TICK];
    uint8_t datagrams[DATAGRAMS_PER_TICK][TAS_MATCH_MAX_DATAGRAM];
} mailbag;

typedef struct duel {
    const reference *truth;
    habit guest_habit;
    size_t ticks;
    bool counts_saves;
    peer host;
    peer guest;
    mailbag to_guest;
    mailbag to_host[ROLLBACK_FRAMES]; /* this way takes that many ticks */
    size_t depths[MOST_TICKS];        /* of each tick's rollback */
} duel;

/* A side's figures, for the mean tick. */
enum {
    TIME,
    SAVES
};

static tas_status step(void *user, const void *input, tas_step *frame) {
    (void)input;
    peer *self = user;
    double began = timing_now();
    self->game->advance(self->game, (size_t)tas_step_frame(frame) + 1);
    self->stepping += timing_now() - began;
    return TAS_OK;
}

/* The hash of an extra block. A match hashes just the frames that it saves, so this counts them. */
static tas_status count_save(void *user, uint64_t *hash) {
    ((peer *)user)->saves++;
    *hash = 0;
    return TAS_OK;
}

static tas_status join(peer *self, bool host, bool counts_saves) {
    self->game->advance(self->game, 0);
    BENCH_TRY(tas_state_create(NULL, &self->state));
    BENCH_TRY(self->game->add_blocks(self->game, self->state));
    tas_block_desc counter = {.name = "counter",
                              .data = &self->counter_block,
                              .size = 1,
                              .hash = count_save,
                              .user = self};
    BENCH_TRY(counts_saves ? tas_state_add(self->state, &counter) : TAS_OK);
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

static bool changes_input(habit guest, size_t number, uint64_t *seed) {
    return guest == PERSON ? bench_random(seed, TICKS_PER_PRESS) == 0
                           : guest == CONFIRMED || number % 2 == 0;
}

static tas_status play(duel *run, double *figures) {
    uint64_t seed = 1;
    uint64_t resimulated = 0;
    uint8_t input = 0;
    BENCH_TRY(join(&run->host, true, run->counts_saves));
    BENCH_TRY(join(&run->guest, false, run->counts_saves));
    for (size_t number = 0; number < WARM_UP_TICKS + run->ticks; number++) {
        mailbag *to_host = &run->to_host[number % ROLLBACK_FRAMES];
        run->host.stepping = 0;
        run->host.saves = 0;
        double began = timing_now();
        BENCH_TRY(tick(&run->host, number, 0, to_host, &run->to_guest));
        double time = timing_now() - began - run->host.stepping;
        tas_match_info info;
        tas_match_get_info(run->host.match, &info);
        if (number >= WARM_UP_TICKS) {
            figures[TIME] += time / (double)run->ticks;
            figures[SAVES] += (double)run->host.saves / (double)run->ticks;
            run->depths[number - WARM_UP_TICKS] = (size_t)(info.resimulated - resimulated);
        }
        resimulated = info.resimulated;
        input = (uint8_t)(input + changes_input(run->guest_habit, number, &seed));
        /* The line is short until the start, or the host would wait to share the rollbacks. */
        if (info.phase == TAS_MATCH_JOINING) {
            to_host = &run->to_host[(number + 1) % ROLLBACK_FRAMES];
        }
        BENCH_TRY(tick(&run->guest, number, input, &run->to_guest, to_host));
    }
    return TAS_OK;
}

static tas_status match_pass(void *user, double *figures) {
    duel *run = user;
    tas_status status = play(run, figures);
    leave(&run->host);
    leave(&run->guest);
    run->to_guest.count = 0;
    memset(run->to_host, 0, sizeof run->to_host);
    return status;
}

static tas_status copies_pass(void *user, double *figures) {
    const duel *run = user;
    workload *game = run->host.game;
    bool saves_all = run->guest_habit != CONFIRMED;
    ring copies = ring_make(game, saves_all ? ROLLBACK_FRAMES + 1 : 1);
    size_t latest = ROLLBACK_FRAMES;
    for (size_t frame = 0; frame <= latest; frame++) {
        game->advance(game, frame);
        if (saves_all || frame == 0) {
            ring_save(&copies, frame);
        }
    }
    for (size_t i = 0; i < run->ticks && run->depths[i] <= ROLLBACK_FRAMES; i++) {
        size_t from = latest++ - run->depths[i];
        figures[TIME] += run->depths[i] ? ring_load(&copies, from) / (double)run->ticks : 0;
        for (size_t frame = from + 1; frame <= latest; frame++) {
            game->advance(game, frame);
            if (saves_all || frame == from + 1) {
                figures[TIME] += ring_save(&copies, frame) / (double)run->ticks;
                figures[SAVES] += 1 / (double)run->ticks;
            }
        }
    }
    ring_release(&copies);
    return reference_check(run->truth, ROLLBACK_FRAMES + run->ticks);
}

/* Sets the baseline's time and ours, after an untimed pass has shown that both save as often. */
static tas_status compare(duel *run, size_t passes, double times[2]) {
    side sides[] = {{match_pass, run, {0}}, {copies_pass, run, {0}}};
    run->counts_saves = true;
    BENCH_TRY(scenario_compare(sides, TAS_COUNT(sides), 1));
    double ours = sides[0].figures[SAVES];
    double theirs = sides[1].figures[SAVES];
    if (run->guest_habit != PERSON && fabs(ours - theirs) > theirs / 20) {
        return bench_fail("the match saves %.2f times a tick, and the baseline %.2f", ours, theirs);
    }
    run->counts_saves = false;
    BENCH_TRY(scenario_compare(sides, TAS_COUNT(sides), passes));
    times[0] = sides[1].figures[TIME];
    times[1] = sides[0].figures[TIME];
    return TAS_OK;
}

static const table ticks = {"A tick of a match, in microseconds",
                            "a tick | a person: copies | match | confirmed frame: copies | match | "
                            "every frame: copies | match"};

tas_status scenario_match(const scenario_plan *plan, const reference *truth) {
    workload *game = truth->game;
    /* Two peers' heaps hold different addresses, so their bytes' hashes would not agree. */
    if (game->is_heap || game->frames <= WARM_UP_TICKS + 1) {
        return TAS_OK;
    }
    duel run = {.truth = truth, .host.game = game, .guest.game = flat_clone(game)};
    run.ticks = game->frames - WARM_UP_TICKS - 1;
    run.ticks = run.ticks < MOST_TICKS ? run.ticks : MOST_TICKS;
    double times[2 * HABIT_COUNT] = {0};
    tas_status status = TAS_OK;
    for (size_t i = 0; status == TAS_OK && i < HABIT_COUNT; i++) {
        run.guest_habit = (habit)i;
        status = compare(&run, plan->passes, &times[2 * i]);
    }
    run.guest.game->destroy(run.guest.game);
    BENCH_TRY(status);
    table_add(&ticks, game->name, times, TAS_COUNT(times));
    double ratio = times[2 * EVERY_FRAME + 1] / times[2 * EVERY_FRAME];
    if (reference_is_large_sparse_trace(truth)) {
        targets_note(TARGET_MATCH_SPARSE, game->name, ratio);
    } else if (game->is_trace && !reference_is_sparse(truth)) {
        targets_note(TARGET_MATCH_DENSE, game->name, ratio);
    }
    return TAS_OK;
}
