/* The determinism check. It goes around the playhead, the lag log and the events, and caches
 * nothing that it simulates. */
#include "base/error.h"
#include "runner/runner.h"
#include "state/attach.h"

#include <inttypes.h>

typedef struct witness {
    tas_frame frame;
    uint64_t hash;
} witness;

typedef struct check {
    tas_runner *runner;
    tas_greenzone *zone;
    tas_snapshot *live; /* the playhead's state, as it was found */
    witness *witnesses; /* what was first played, latest first */
    size_t count;
    size_t capacity;
    tas_difference difference;
} check;

/* Extends the live state's hash to the blocks that hashes leave out. */
static uint64_t with_bytes(const check *run, uint64_t hash) {
    return tas_state_mix_unhashed(run->zone->desc.state, hash);
}

static tas_status add_witness(check *run, tas_frame frame, uint64_t hash) {
    TAS_TRY(TAS_GROW(&run->runner->memory, run->witnesses, run->capacity, run->count + 1));
    run->witnesses[run->count++] = (witness){frame, with_bytes(run, hash)};
    return TAS_OK;
}

/* Goes back to a state at or before `limit`, hashing the cached ones on the way. */
static tas_status walk_back(check *run, tas_frame limit, tas_frame *frame) {
    *frame = run->runner->playhead;
    uint64_t hash = tas_snapshot_hash(run->live);
    for (;;) {
        TAS_TRY(add_witness(run, *frame, hash));
        TAS_TRY(tas_greenzone_restore(run->zone, *frame - 1, frame));
        if (*frame <= limit) {
            return TAS_OK;
        }
        TAS_TRY(tas_greenzone_hash(run->zone, &hash));
    }
}

/* Finds nothing if the state that was played has since been evicted. */
static tas_status compare_with_played(check *run, tas_frame frame, const tas_snapshot *again) {
    if (frame == run->runner->playhead) {
        tas_snapshot_find_fault(run->live, again, &run->difference);
        return TAS_OK;
    }
    tas_frame got = 0;
    TAS_TRY(tas_greenzone_restore(run->zone, frame, &got));
    if (got != frame) {
        return TAS_OK;
    }
    tas_snapshot *played = NULL;
    TAS_TRY(tas_snapshot_take(run->zone->desc.state, &played));
    tas_snapshot_find_fault(played, again, &run->difference);
    tas_snapshot_destroy(played);
    return TAS_OK;
}

/* The live state differs from what was played as `frame`; at `agreed` it did not. */
static tas_status report(check *run, tas_frame frame, tas_frame agreed) {
    tas_snapshot *again = NULL;
    TAS_TRY(tas_snapshot_take(run->zone->desc.state, &again));
    tas_status status = compare_with_played(run, frame, again);
    tas_snapshot_destroy(again);
    TAS_TRY(status);

    const tas_difference *found = &run->difference;
    if (found->block[0]) {
        tas_message_set("block \"%s\"%s%s was %s when played and %s when simulated again",
                        found->block, found->path[0] ? ", " : "", found->path, found->before,
                        found->after);
    } else {
        tas_message_set("its hash changed when it was simulated again");
        run->difference.hashed = true;
    }
    run->difference.frame = frame;
    if (agreed + 1 < frame) {
        return TAS_ERROR_IN(TAS_ERROR_DESYNC,
                            "frame %" PRId64 " is not deterministic (nothing was cached between "
                            "it and frame %" PRId64 ")",
                            frame, agreed);
    }
    return TAS_ERROR_IN(TAS_ERROR_DESYNC, "frame %" PRId64 " is not deterministic", frame);
}

static tas_status compare_runs(check *run, tas_frame limit) {
    tas_frame frame = 0;
    TAS_TRY(walk_back(run, limit, &frame));
    while (run->count > 0) {
        witness played = run->witnesses[--run->count];
        uint64_t hash = 0;
        TAS_TRY(tas_runner_replay(run->runner, frame, played.frame));
        TAS_TRY(tas_greenzone_hash(run->zone, &hash));
        if (with_bytes(run, hash) != played.hash) {
            return report(run, played.frame, frame);
        }
        frame = played.frame;
    }
    return TAS_OK;
}

tas_status tas_runner_check(tas_runner *runner, tas_frame distance, tas_difference *out) {
    if (distance == 0 || runner->playhead == 0) {
        return TAS_OK;
    }
    check run = {.runner = runner, .zone = &runner->greenzone, .difference.frame = TAS_NO_FRAME};
    TAS_TRY(tas_runner_begin_detour(runner, &run.live));
    tas_frame limit = distance < runner->playhead ? runner->playhead - distance : 0;
    tas_status status = tas_runner_end_detour(runner, run.live, compare_runs(&run, limit));
    if (status == TAS_ERROR_DESYNC && out) {
        *out = run.difference;
    }
    tas_free(&runner->memory, run.witnesses, run.capacity * sizeof *run.witnesses);
    return status;
}
