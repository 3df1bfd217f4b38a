#include "contest.h"

#include "failure.h"

#include <stdlib.h>
#include <string.h>

const entrant entrants[CONTENDER_COUNT] = {
    [CONTENDER_COPIES] = {"copies", "a ring of full copies; the hash is XXH3", contender_copies},
    [CONTENDER_RUNS] = {"runs", "reverse runs of changed 16-bit words", contender_runs},
    [CONTENDER_ZSTD] = {"zstd", "zstd level 1 of every state", contender_zstd},
    [CONTENDER_TASLINE] = {"tasline", "this library, with a budget that holds every frame",
                           contender_tasline},
};

typedef struct contest {
    const contest_plan *plan;
    reference truth;
    contender *keepers[CONTENDER_COUNT]; /* null for those left out */
    double *samples[CONTENDER_COUNT];
    contest_result *result;
} contest;

static tas_status blame(const contest *event, size_t who, const char *during) {
    return bench_fail("%s, %s, %s: %s", event->result->name, entrants[who].name, during,
                      tas_last_error());
}

static tas_status enter(contest *event, size_t who) {
    event->keepers[who] = entrants[who].make(&event->truth);
    event->samples[who] =
        bench_allocate(event->truth.game->frames, event->plan->passes * sizeof(double));
    footprint *out = &event->result->footprints[who];
    if (measure_footprint(&event->truth, event->keepers[who], out) != TAS_OK) {
        return blame(event, who, "memory");
    }
    return TAS_OK;
}

/* Round 0 verifies and warms up; the first timed round overwrites its samples. Contenders take
 * turns within each round, so that a slow spell of the machine falls on all of them. */
static tas_status run_measure(contest *event, size_t what) {
    size_t passes = event->plan->passes;
    size_t count = 0;
    for (size_t round = 0; round <= passes; round++) {
        for (size_t turn = 0; turn < CONTENDER_COUNT; turn++) {
            size_t who = (round + turn) % CONTENDER_COUNT;
            if (!event->keepers[who]) {
                continue;
            }
            pass run = {
                .truth = &event->truth,
                .keeper = event->keepers[who],
                .verify = round == 0,
                .samples = event->samples[who] + (round == 0 ? 0 : (round - 1) * count),
            };
            if (measures[what].run(&run) != TAS_OK) {
                return blame(event, who, measures[what].name);
            }
            count = run.count;
            if (round == passes) {
                event->result->timings[who][what] =
                    timing_summarize(event->samples[who], passes, count);
            }
        }
    }
    return TAS_OK;
}

tas_status contest_run(workload *game, const contest_plan *plan, contest_result *out) {
    contest event = {.plan = plan, .truth = reference_take(game), .result = out};
    *out = (contest_result){
        .generated = game->generated,
        .plain = game->plain != NULL,
        .frames = game->frames,
        .max_size = game->max_size,
        .changed_share = (double)event.truth.changed_bytes / (double)event.truth.total_bytes,
    };
    memcpy(out->name, game->name, sizeof out->name);

    tas_status status = TAS_OK;
    for (size_t who = 0; status == TAS_OK && who < CONTENDER_COUNT; who++) {
        status = plan->contenders[who] ? enter(&event, who) : TAS_OK;
    }
    for (size_t what = 0; status == TAS_OK && what < MEASURE_COUNT; what++) {
        status = plan->measures[what] ? run_measure(&event, what) : TAS_OK;
    }

    for (size_t who = 0; who < CONTENDER_COUNT; who++) {
        if (event.keepers[who]) {
            event.keepers[who]->destroy(event.keepers[who]);
        }
        free(event.samples[who]);
    }
    reference_release(&event.truth);
    return status;
}
