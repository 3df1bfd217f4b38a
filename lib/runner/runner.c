#include "runner/runner.h"

#include "base/error.h"

#include <inttypes.h>
#include <stdio.h>

/* Re-simulation caches every frame near its target, so that a held rewind finds them all, and
 * before that only enough to make the next seek short: each of those costs a keyframe. */
enum {
    DENSE_FRAMES = 1024,
    SPARSE_INTERVAL = 256
};

tas_status tas_runner_init(tas_runner *runner, const tas_runner_desc *desc) {
    tas_state *state = desc->history.state;
    TAS_TRY(tas_state_attach(state, desc->owner));
    *runner = (tas_runner){
        .desc = *desc,
        .memory = tas_memory_make(tas_state_allocator(state)),
        .valid = true,
    };
    tas_status status = tas_greenzone_init(&runner->greenzone, &desc->history);
    if (status != TAS_OK) {
        tas_runner_release(runner);
    }
    return status;
}

void tas_runner_release(tas_runner *runner) {
    tas_events_release(&runner->events, &runner->memory);
    tas_lag_log_release(&runner->lag_log, &runner->memory);
    tas_greenzone_release(&runner->greenzone);
    tas_state_detach(runner->desc.history.state);
}

void tas_runner_invalidate(tas_runner *runner, tas_frame frame) {
    tas_greenzone_drop_after(&runner->greenzone, frame);
    tas_lag_log_forget(&runner->lag_log, frame);
    if (runner->playhead > frame) {
        runner->valid = false;
    }
}

void tas_runner_restart(tas_runner *runner, tas_snapshot *origin) {
    tas_greenzone_restart(&runner->greenzone, origin);
    tas_lag_log_forget(&runner->lag_log, 0);
    tas_events_clear(&runner->events);
    runner->playhead = 0;
    runner->valid = true;
}

tas_status tas_runner_jump(tas_runner *runner, tas_frame frame, const tas_snapshot *snapshot,
                           uint64_t hash) {
    tas_greenzone *zone = &runner->greenzone;
    runner->valid = false;
    uint64_t restored = 0;
    TAS_TRY(tas_greenzone_restore_snapshot(zone, snapshot));
    TAS_TRY(tas_greenzone_hash(zone, &restored));
    if (restored != hash) {
        return TAS_ERROR(TAS_ERROR_DESYNC, "this is not the state at frame %" PRId64, frame);
    }
    TAS_TRY(tas_greenzone_store(zone, frame, NULL));
    tas_lag_log_skip_to(&runner->lag_log, frame);
    runner->playhead = frame;
    runner->valid = true;
    return TAS_OK;
}

/* Until finish_step(), the live state belongs to no frame. */
static tas_status begin_step(tas_runner *runner, tas_step *step) {
    runner->valid = false;
    step->frame = runner->playhead;
    step->memory = &runner->memory;
    TAS_TRY(tas_step_run(step, runner->desc.step, runner->desc.user));
    return step->lag ? tas_lag_log_reserve(&runner->lag_log, &runner->memory, step->frame) : TAS_OK;
}

static void finish_step(tas_runner *runner, const tas_step *step) {
    runner->playhead++;
    runner->valid = true;
    tas_lag_log_note(&runner->lag_log, step->frame, step->lag, step->ended);
    if (step->ended) {
        /* Only a game that is not deterministic has been further. */
        tas_greenzone_drop_after(&runner->greenzone, runner->playhead);
    }
}

static tas_status restore(tas_runner *runner, tas_frame frame) {
    tas_frame got = 0;
    tas_status status = tas_greenzone_restore(&runner->greenzone, frame, &got);
    if (status == TAS_OK) {
        runner->playhead = got;
        runner->valid = true;
    } else if (status == TAS_ERROR_LOST) {
        runner->valid = false;
    }
    return status;
}

/* The latest state at or before `frame` that takes no stepping. */
static tas_frame nearest(const tas_runner *runner, tas_frame frame) {
    tas_frame cached = tas_greenzone_nearest(&runner->greenzone, frame);
    bool live_is_nearer = runner->valid && runner->playhead <= frame && runner->playhead > cached;
    return live_is_nearer ? runner->playhead : cached;
}

static tas_status start_from_nearest(tas_runner *runner, tas_frame frame) {
    if (runner->desc.offer_jump) {
        runner->desc.offer_jump(runner->desc.source, nearest(runner, frame), frame);
    }
    bool is_there = runner->valid && runner->playhead == nearest(runner, frame);
    return is_there ? TAS_OK : restore(runner, frame);
}

/* Caches and hashes the state that a seek has just simulated, as far as either is wanted. */
static tas_status observe(tas_runner *runner, bool caches) {
    const tas_runner_desc *desc = &runner->desc;
    bool hashes = desc->wants_hash && desc->wants_hash(desc->source, runner->playhead);
    tas_optional_hash hash = {0};
    if (caches) {
        TAS_TRY(tas_greenzone_store(&runner->greenzone, runner->playhead, hashes ? &hash : NULL));
    } else if (hashes) {
        TAS_TRY(tas_greenzone_try_hash(&runner->greenzone, &hash));
    }
    if (hash.known) {
        desc->take_hash(desc->source, runner->playhead, hash.value);
    }
    return TAS_OK;
}

/* Steps towards the target, and counts the steps off. */
static tas_status simulate(tas_runner *runner, tas_seek *seek) {
    while (runner->playhead < seek->target && seek->max_steps > 0 &&
           !tas_lag_log_ended(&runner->lag_log, runner->playhead)) {
        tas_frame next = runner->playhead + 1;
        tas_step step = {
            .input = runner->desc.read_input(runner->desc.source, runner->playhead),
            .shown = seek->shows_step && next == seek->target,
        };
        TAS_TRY(begin_step(runner, &step));
        finish_step(runner, &step);
        seek->max_steps--;
        bool is_near = seek->target - next < DENSE_FRAMES;
        TAS_TRY(observe(runner, is_near || next % SPARSE_INTERVAL == 0 || step.ended));
    }
    return TAS_OK;
}

static tas_frame clamp_to_end(const tas_runner *runner, tas_frame frame) {
    return tas_lag_log_ended(&runner->lag_log, frame) ? runner->lag_log.reached : frame;
}

/* A seek that leaves the state as it is if a step fails. */
static tas_status travel(tas_runner *runner, tas_seek seek) {
    seek.target = clamp_to_end(runner, seek.target);
    if (runner->valid && runner->playhead == seek.target) {
        return TAS_OK;
    }
    /* A step that turns out to end the game was not shown, so it is taken again. */
    tas_frame aimed_at;
    do {
        aimed_at = seek.target;
        bool needs_step = seek.shows_step && seek.target > 0;
        TAS_TRY(start_from_nearest(runner, needs_step ? seek.target - 1 : seek.target));
        TAS_TRY(simulate(runner, &seek));
        seek.target = clamp_to_end(runner, seek.target);
    } while (seek.shows_step && seek.target < aimed_at);
    return TAS_OK;
}

tas_status tas_runner_settle(tas_runner *runner) {
    if (runner->valid) {
        return TAS_OK;
    }
    tas_frame playhead = runner->playhead;
    tas_status status = travel(runner, (tas_seek){.target = playhead, .max_steps = INT64_MAX});
    if (status != TAS_OK && runner->playhead != playhead) {
        runner->playhead = playhead;
        runner->valid = false;
    }
    return status;
}

/* Undoes what a failed step wrote, and returns its `failure` with its message. */
static tas_status recover(tas_runner *runner, tas_status failure, bool playhead_may_move) {
    char cause[TAS_MESSAGE_SIZE];
    (void)snprintf(cause, sizeof cause, "%s", tas_last_error());
    if (tas_runner_settle(runner) != TAS_OK && !runner->valid && playhead_may_move) {
        (void)restore(runner, runner->playhead);
    }
    return TAS_ERROR(failure, "%s", cause);
}

tas_status tas_runner_seek(tas_runner *runner, const tas_seek *seek, bool *arrived) {
    tas_status status = travel(runner, *seek);
    *arrived = status == TAS_OK && runner->playhead == clamp_to_end(runner, seek->target);
    return status == TAS_OK ? TAS_OK : recover(runner, status, true);
}

tas_status tas_runner_advance(tas_runner *runner, const tas_advance *advance) {
    size_t queued = runner->events.queue.size;
    tas_step step = {.input = advance->input, .shown = advance->shown, .events = &runner->events};
    tas_status status = begin_step(runner, &step);
    if (status == TAS_OK) {
        if (advance->is_new) {
            tas_runner_invalidate(runner, step.frame);
        }
        if (advance->hash || tas_greenzone_wants(&runner->greenzone, step.frame + 1)) {
            status = tas_greenzone_store(&runner->greenzone, step.frame + 1, advance->hash);
        }
        if (status != TAS_OK) {
            /* It may have been cached before its hash failed. */
            tas_greenzone_drop_after(&runner->greenzone, step.frame);
        }
    }
    if (status != TAS_OK) {
        runner->events.queue.size = queued;
        return recover(runner, status, false);
    }
    finish_step(runner, &step);
    return TAS_OK;
}
