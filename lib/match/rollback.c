#include "match/rollback.h"

#include "base/error.h"
#include "runner/origin.h"
#include "runner/step.h"
#include "state/attach.h"

#include <inttypes.h>

enum {
    /* Confirmed states are kept for as long as word of a desync may take over a bad line. */
    REMEMBERED_FRAMES = 160
};

tas_status tas_rollback_init(tas_rollback *rollback, const tas_match_desc *desc, tas_memory *memory,
                             tas_inputs *inputs) {
    rollback->desc = desc;
    rollback->memory = memory;
    rollback->inputs = inputs;
    rollback->game_end = rollback->last = rollback->suspect = TAS_NEVER;
    tas_history_desc history = {
        .state = desc->state,
        .budget = desc->budget,
        .window = desc->window + REMEMBERED_FRAMES,
    };
    TAS_TRY(tas_greenzone_init(&rollback->zone, &history));
    return tas_origin_file(inputs->movie, rollback->zone.origin);
}

void tas_rollback_release(tas_rollback *rollback) {
    tas_event_log_release(&rollback->events, rollback->memory);
    tas_greenzone_release(&rollback->zone);
}

/* More misses in a row than one change of input by each of the other players would explain. */
static bool saves_sparsely(const tas_rollback *rollback) {
    return rollback->misses > rollback->inputs->players.player_count;
}

static bool is_hashed(const tas_rollback *rollback, tas_frame frame) {
    uint32_t interval = rollback->desc->hash_interval;
    return interval == 1 || frame % interval == 0 || frame == rollback->game_end ||
           frame == rollback->last;
}

static tas_status capture_and_hash(tas_rollback *rollback, tas_frame frame) {
    tas_optional_hash hash = {0};
    TAS_TRY(tas_greenzone_store(&rollback->zone, frame, &hash));
    if (!hash.known) {
        return TAS_ERROR(TAS_ERROR_MEMORY, "there is no memory to hash frame %" PRId64, frame);
    }
    if (frame <= rollback->inputs->confirmed) {
        return tas_movie_note_hash(rollback->inputs->movie, frame, hash.value);
    }
    rollback->hashes[tas_slot(frame)] = hash.value;
    return TAS_OK;
}

/* Captures and hashes the state just simulated, as far as either is needed. */
static tas_status observe(tas_rollback *rollback, tas_frame frame, tas_frame goal) {
    if (rollback->observed != frame - 1 || (saves_sparsely(rollback) && frame > rollback->known)) {
        return TAS_OK;
    }
    bool lacks_hash = frame > rollback->inputs->confirmed || frame >= rollback->suspect;
    if (lacks_hash && is_hashed(rollback, frame)) {
        TAS_TRY(capture_and_hash(rollback, frame));
    } else if (frame >= tas_earlier(rollback->known, goal)) {
        TAS_TRY(tas_greenzone_store(&rollback->zone, frame, NULL));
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
        .predicted = frame >= rollback->agreed,
        .events = is_open && frame >= rollback->old_news ? &rollback->events.fresh : NULL,
        .memory = rollback->memory,
    };
    tas_status status = tas_step_run(&step, rollback->desc->step, rollback->desc->user);
    if (status != TAS_OK) {
        tas_events_clear(&rollback->events.fresh);
        return status;
    }
    if (is_open) {
        TAS_TRY(tas_event_log_enter(&rollback->events, rollback->memory, frame));
        rollback->game_end = step.ended ? frame + 1 : TAS_NEVER;
    }
    rollback->resimulated += frame < rollback->playhead;
    rollback->playhead = tas_later(rollback->playhead, frame + 1);
    return TAS_OK;
}

/* Forgets what followed from wrong predictions, and keeps the score. */
static void judge_predictions(tas_rollback *rollback) {
    tas_inputs *inputs = rollback->inputs;
    tas_frame known = tas_inputs_known(inputs);
    if (inputs->wrong < rollback->playhead) {
        uint32_t depth = (uint32_t)(rollback->playhead - inputs->wrong);
        rollback->longest = depth > rollback->longest ? depth : rollback->longest;
        rollback->count++;
        rollback->misses += !saves_sparsely(rollback);
        rollback->observed = tas_earlier(rollback->observed, inputs->wrong);
        rollback->live = TAS_NO_FRAME;
    } else if (known > rollback->known) {
        rollback->misses = 0;
    }
    inputs->wrong = TAS_NEVER;
    rollback->known = known;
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

static tas_status simulate(tas_rollback *rollback, tas_frame goal) {
    judge_predictions(rollback);
    if (rollback->live == TAS_NO_FRAME || rollback->live > goal ||
        tas_earlier(rollback->known, rollback->live) > rollback->observed) {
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
        TAS_TRY(tas_event_log_enter(&rollback->events, rollback->memory, rollback->playhead - 1));
    }
    return TAS_OK;
}

tas_status tas_rollback_run(tas_rollback *rollback, tas_frame goal, tas_frame agreed) {
    tas_inputs *inputs = rollback->inputs;
    rollback->agreed = agreed;
    TAS_TRY(simulate(rollback, goal));
    rollback->suspect = TAS_NEVER;
    while (inputs->confirmed < tas_earlier(agreed, rollback->observed)) {
        tas_frame next = inputs->confirmed + 1;
        const uint64_t *hash = &rollback->hashes[tas_slot(next)];
        TAS_TRY(tas_inputs_confirm(inputs, is_hashed(rollback, next) ? hash : NULL));
        tas_event_log_confirm(&rollback->events, next - 1);
    }
    return TAS_OK;
}

tas_status tas_rollback_hash_last(tas_rollback *rollback) {
    tas_frame frame = rollback->inputs->confirmed;
    uint64_t hash = 0;
    if (frame > 0 && !tas_movie_find_hash(rollback->inputs->movie, frame, &hash)) {
        TAS_TRY(capture_and_hash(rollback, frame));
    }
    rollback->last = frame;
    return TAS_OK;
}

tas_status tas_rollback_run_ahead(tas_rollback *rollback, tas_frame goal) {
    if (rollback->live != rollback->playhead) {
        TAS_TRY(simulate(rollback, rollback->playhead));
    }
    tas_step step = {.ended = rollback->playhead == rollback->game_end};
    for (tas_frame frame = rollback->playhead; frame < goal && !step.ended; frame++) {
        step = (tas_step){
            .frame = frame,
            .input.bytes = tas_inputs_use(rollback->inputs, frame, rollback->desc),
            .shown = frame + 1 == goal,
            .predicted = true,
        };
        rollback->live = TAS_NO_FRAME;
        TAS_TRY(tas_step_run(&step, rollback->desc->step, rollback->desc->user));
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
    return tas_snapshot_take(rollback->zone.desc.state, out);
}

tas_status tas_rollback_adopt(tas_rollback *rollback, tas_frame frame,
                              const tas_snapshot *snapshot) {
    tas_greenzone *zone = &rollback->zone;
    uint64_t expected = tas_snapshot_hash(snapshot);
    uint64_t hash = 0;
    (void)tas_movie_find_hash(rollback->inputs->movie, frame, &expected);
    rollback->live = TAS_NO_FRAME;
    TAS_TRY(tas_state_restore_snapshot(zone->desc.state, snapshot));
    TAS_TRY(tas_greenzone_hash(zone, &hash));
    if (hash != expected) {
        return TAS_ERROR(TAS_ERROR_MISMATCH, "its state has another hash once it is loaded");
    }
    tas_greenzone_drop_after(zone, 0);
    if (rollback->game_end > rollback->inputs->confirmed) {
        rollback->game_end = TAS_NEVER;
    }
    rollback->playhead = tas_later(rollback->playhead, frame);
    rollback->live = rollback->observed = frame;
    rollback->suspect = frame + 1;
    return tas_greenzone_store(zone, frame, NULL);
}
