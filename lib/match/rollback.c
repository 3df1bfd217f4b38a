#include "match/rollback.h"

#include "base/error.h"
#include "runner/origin.h"
#include "runner/step.h"

#include <inttypes.h>

enum {
    /* Confirmed states are kept for as long as word of a desync may take over a bad line. */
    REMEMBERED_FRAMES = 160,
    MISSES_BEFORE_SPARSE = 3
};

tas_status tas_rollback_init(tas_rollback *rollback, const tas_match_desc *desc, tas_memory *memory,
                             tas_inputs *inputs) {
    rollback->desc = desc;
    rollback->memory = memory;
    rollback->inputs = inputs;
    rollback->game_end = TAS_NEVER;
    tas_history_desc history = {
        .state = desc->state,
        .budget = desc->budget,
        .window = desc->window + REMEMBERED_FRAMES,
    };
    TAS_TRY(tas_greenzone_init(&rollback->zone, &history));
    return tas_origin_file(inputs->movie, rollback->zone.origin);
}

void tas_rollback_release(tas_rollback *rollback) {
    tas_ledger_release(&rollback->ledger, rollback->memory);
    tas_greenzone_release(&rollback->zone);
}

static bool is_hashed(const tas_rollback *rollback, tas_frame frame) {
    uint32_t interval = rollback->desc->hash_interval;
    return interval == 1 || frame % interval == 0 || frame == rollback->game_end;
}

/* Captures and hashes the state just simulated, as far as either is needed. */
static tas_status observe(tas_rollback *rollback, tas_frame frame, tas_frame goal) {
    bool is_sparse = rollback->misses >= MISSES_BEFORE_SPARSE;
    if (rollback->observed != frame - 1 || (is_sparse && frame > rollback->settled)) {
        return TAS_OK;
    }
    bool hashes = frame > rollback->inputs->confirmed && is_hashed(rollback, frame);
    if (hashes || frame >= tas_earlier(rollback->settled, goal)) {
        tas_optional_hash hash = {0};
        TAS_TRY(tas_greenzone_store(&rollback->zone, frame, hashes ? &hash : NULL));
        if (hashes && !hash.known) {
            return TAS_ERROR(TAS_ERROR_MEMORY, "there is no memory to hash frame %" PRId64, frame);
        }
        if (hashes) {
            rollback->hashes[tas_slot(frame)] = hash.value;
        }
    }
    rollback->observed = frame;
    return TAS_OK;
}

/* Steps from `frame`, and enters its events unless it is confirmed. */
static tas_status take_step(tas_rollback *rollback, tas_frame frame, bool shown) {
    bool is_open = frame >= rollback->inputs->confirmed;
    tas_step step = {
        .frame = frame,
        .input.bytes = tas_inputs_use(rollback->inputs, frame, rollback->desc),
        .shown = shown,
        .events = is_open ? &rollback->ledger.fresh : NULL,
        .memory = rollback->memory,
    };
    tas_status status = tas_step_run(&step, rollback->desc->step, rollback->desc->user);
    if (status != TAS_OK) {
        tas_events_clear(&rollback->ledger.fresh);
        return status;
    }
    if (is_open) {
        TAS_TRY(tas_ledger_enter(&rollback->ledger, rollback->memory, frame));
        rollback->game_end = step.ended ? frame + 1 : TAS_NEVER;
    }
    rollback->resimulated += frame < rollback->playhead;
    rollback->playhead = tas_later(rollback->playhead, frame + 1);
    return TAS_OK;
}

/* Forgets what followed from wrong predictions, and keeps the score. */
static void judge_predictions(tas_rollback *rollback) {
    tas_inputs *inputs = rollback->inputs;
    tas_frame settled = tas_inputs_settled(inputs);
    if (inputs->wrong < rollback->playhead) {
        uint32_t depth = (uint32_t)(rollback->playhead - inputs->wrong);
        rollback->longest = depth > rollback->longest ? depth : rollback->longest;
        rollback->count++;
        rollback->misses += rollback->misses < MISSES_BEFORE_SPARSE;
        rollback->observed = tas_earlier(rollback->observed, inputs->wrong);
        rollback->live = TAS_NO_FRAME;
    } else if (settled > rollback->settled) {
        rollback->misses = 0;
    }
    inputs->wrong = TAS_NEVER;
    rollback->settled = settled;
}

static tas_status go_back(tas_rollback *rollback, tas_frame goal) {
    rollback->live = TAS_NO_FRAME;
    rollback->observed = tas_earlier(rollback->observed, goal);
    tas_greenzone_drop_after(&rollback->zone, rollback->observed);
    tas_frame got = 0;
    TAS_TRY(tas_greenzone_restore(&rollback->zone, rollback->observed, &got));
    if (rollback->game_end > tas_later(got, rollback->inputs->confirmed)) {
        rollback->game_end = TAS_NEVER;
    }
    rollback->live = rollback->observed = got;
    return TAS_OK;
}

tas_status tas_rollback_run(tas_rollback *rollback, tas_frame goal) {
    judge_predictions(rollback);
    if (rollback->live == TAS_NO_FRAME || rollback->live > goal ||
        tas_earlier(rollback->settled, rollback->live) > rollback->observed) {
        TAS_TRY(go_back(rollback, goal));
    }
    for (tas_frame frame = rollback->live; frame < tas_earlier(goal, rollback->game_end); frame++) {
        rollback->live = TAS_NO_FRAME;
        TAS_TRY(take_step(rollback, frame, frame + 1 == goal));
        TAS_TRY(observe(rollback, frame + 1, goal));
        rollback->live = frame + 1;
    }
    /* The game now ends sooner, and the events of the frames after that never were. */
    for (; rollback->playhead > rollback->live; rollback->playhead--) {
        TAS_TRY(tas_ledger_enter(&rollback->ledger, rollback->memory, rollback->playhead - 1));
    }
    return TAS_OK;
}

tas_status tas_rollback_confirm(tas_rollback *rollback, tas_frame agreed) {
    tas_inputs *inputs = rollback->inputs;
    while (inputs->confirmed < tas_earlier(agreed, rollback->observed)) {
        tas_frame next = inputs->confirmed + 1;
        const uint64_t *hash = &rollback->hashes[tas_slot(next)];
        TAS_TRY(tas_inputs_confirm(inputs, is_hashed(rollback, next) ? hash : NULL));
        tas_ledger_confirm(&rollback->ledger, next - 1);
    }
    return TAS_OK;
}

tas_status tas_rollback_snapshot(tas_rollback *rollback, tas_frame frame, tas_snapshot **out) {
    if (rollback->live != frame) {
        rollback->live = TAS_NO_FRAME;
        tas_frame got = 0;
        TAS_TRY(tas_greenzone_restore(&rollback->zone, frame, &got));
        for (; got < frame; got++) {
            TAS_TRY(take_step(rollback, got, false));
        }
    }
    return tas_greenzone_take_snapshot(&rollback->zone, out);
}

tas_status tas_rollback_jump(tas_rollback *rollback) {
    tas_frame frame = rollback->inputs->confirmed;
    rollback->playhead = rollback->live = rollback->observed = rollback->settled = frame;
    return tas_greenzone_store(&rollback->zone, frame, NULL);
}
